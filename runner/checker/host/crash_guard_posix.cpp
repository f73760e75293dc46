#include <sys/time.h>
#include <ucontext.h>

#include <csignal>

#include "base/processor.hpp"
#include "checker/engine/calls.hpp"
#include "checker/engine/hangs.hpp"
#include "checker/host/crash_guard.hpp"
#include "checker/host/crashes.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t signal_stack_bytes = std::size_t{256} << 10;
/// What __builtin_trap raises.
constexpr int trap_signal = on_aarch64 ? SIGTRAP : SIGILL;

const void* interrupted_site(const void* context) {
    const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#ifdef __aarch64__
    return guest_site(machine.pc);
#else
    return guest_site(machine.gregs[REG_RIP]);
#endif
}

/// x86-64 tells no address for a pointer that could never be valid, such as garbage.
std::uintptr_t faulting_address(const siginfo_t& details) {
    constexpr int address_bits = 48;
    const std::uintptr_t address = address_of(details.si_addr);
    return on_aarch64 && address >> address_bits != 0 ? 0 : address;
}

Fault fault_of(int signal) {
    if (signal == SIGFPE) return Fault::division;
    if (signal == SIGILL || signal == trap_signal) return Fault::trap;
    return signal == SIGABRT ? Fault::abort : Fault::memory;
}

void on_fault(int signal, siginfo_t* details, void* context) {
    if (run.current == nullptr) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    fail_with_fault(fault_of(signal), faulting_address(*details), interrupted_site(context));
}

void on_tick(int /*signal*/, siginfo_t* /*details*/, void* context) {
    if (!is_in_empty_loop(interrupted_site(context))) return;
    me().site = interrupted_site(context);
    fail_endless_loop();
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action {};
    action.sa_sigaction = handler;
    // A handler that reports a finding never returns, so its signal must stay unblocked.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
    sigaction(signal, &action, nullptr);
}

}  // namespace

/// AArch64 divides by zero without a fault, so there a guest is compiled to call this.
LOCKSTEP_EXPORT void lockstep___ubsan_handle_divrem_overflow() {
    fail_with_fault(Fault::division, 0, enter("", Dialect::neither, Family::pure).site);
}

void install_crash_guard() {
    stack_t stack{};
    stack.ss_sp = reserve_memory(signal_stack_bytes);
    stack.ss_size = signal_stack_bytes;
    sigaltstack(&stack, nullptr);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, trap_signal})
        handle(signal, on_fault);
    handle(SIGVTALRM, on_tick);
    const itimerval ticking{{0, watchdog_microseconds}, {0, watchdog_microseconds}};
    setitimer(ITIMER_VIRTUAL, &ticking, nullptr);
}

}  // namespace lockstep::checker
