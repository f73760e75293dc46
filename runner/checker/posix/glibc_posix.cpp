// What libstdc++ asks of Linux and glibc directly.
#include <getopt.h>
#include <linux/futex.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <csignal>

#include "checker/engine/failure.hpp"
#include "checker/engine/limits.hpp"
#include "checker/engine/outside.hpp"
#include "checker/posix/posix.hpp"
#include "checker/sync/address_wait.hpp"
#include "checker/sync/threads.hpp"

namespace lockstep::checker {
namespace {

long futex(int* word, int operation, int value, const timespec* timeout) {
    const int command = operation & FUTEX_CMD_MASK;
    if (command == FUTEX_WAKE) return wake_by_address(word, static_cast<unsigned>(value));
    if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) unsupported("this futex operation");
    Time deadline = never;
    if (timeout != nullptr) {
        deadline = command == FUTEX_WAIT
                       ? deadline_after(duration_of(*timeout))
                       : deadline_of(*timeout, (operation & FUTEX_CLOCK_REALTIME) == 0);
    }
    const AddressWait result = wait_on_address({word, sizeof *word}, &value, deadline);
    if (result == AddressWait::woken) return 0;
    return fail_with_errno(result == AddressWait::differed ? EAGAIN : ETIMEDOUT);
}

/// No signal ever comes from outside, and one that the program causes ends the schedule.
void note_handler(int number, sighandler_t handler) {
    if (handler == SIG_IGN || handler == SIG_DFL) return;
    const bool is_for_a_crash = number == SIGSEGV || number == SIGFPE || number == SIGABRT ||
                                number == SIGBUS || number == SIGILL;
    if (!is_for_a_crash) return expect_from_outside("a signal");
    // On Windows it can only log the crash, which is a finding all the same.
    if (!settings.windows_dialect) unsupported("a handler for a crash");
}

/// getopt is the host's own, so each schedule must make it start again.
void begin_options() {
    static PerRun<bool> has_begun;
    if (!std::exchange(*has_begun, true)) optind = 0;
    note_effect();
}

}  // namespace

extern "C" {
/// Otherwise shared_ptr counts without atomics until the first thread starts.
[[gnu::visibility("default")]] char lockstep___libc_single_threaded = 0;
}

LOCKSTEP_EXPORT void* lockstep___tls_get_addr(const std::size_t* module_and_offset) {
    return thread_storage() + module_and_offset[1];
}

LOCKSTEP_EXPORT long lockstep_syscall(long number, int* word, int operation, int value,
                                      const timespec* timeout) {
    const Thread& thread = enter_standard("futex", Family::addresses);
    if (number == SYS_gettid) return 1000 + thread.id;
    if (number != SYS_futex) unsupported(printed("system call %ld", number));
    return futex(word, operation, value, timeout);
}

/// Every locale is C, whatever this machine has. Windows' names, such as "Russian", would throw.
LOCKSTEP_EXPORT locale_t lockstep___newlocale(int categories, const char* /*name*/, locale_t base) {
    return newlocale(categories, "C", base);
}

/// AArch64's libgcc asks which optional instructions there are.
LOCKSTEP_EXPORT unsigned long lockstep___getauxval() {
    return 0;
}

LOCKSTEP_EXPORT int lockstep_get_nprocs() {
    return limits::processors;
}

LOCKSTEP_EXPORT long lockstep_sysconf(int name) {
    enter_c("sysconf", Family::pure);
    if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) return limits::processors;
    if (name != _SC_PAGESIZE) unsupported("this use of sysconf");
    return 4096;
}

LOCKSTEP_EXPORT int lockstep_getpid() {
    return 1000;
}

LOCKSTEP_EXPORT int lockstep_gettid() {
    return 1000 + me().id;
}

LOCKSTEP_EXPORT sighandler_t lockstep_signal(int number, sighandler_t handler) {
    enter_c("signal", Family::pure);
    note_handler(number, handler);
    return SIG_DFL;
}

LOCKSTEP_EXPORT int lockstep_sigaction(int number, const struct sigaction* action,
                                       struct sigaction* old) {
    enter_c("sigaction", Family::pure);
    if (action != nullptr) note_handler(number, action->sa_handler);
    if (old != nullptr) *old = {};
    return 0;
}

LOCKSTEP_EXPORT int lockstep_prctl(int option) {
    enter_c("prctl", Family::pure);
    if (option != PR_SET_NAME) unsupported("this use of prctl");
    return 0;
}

LOCKSTEP_EXPORT int lockstep_getopt(int count, char* const* arguments, const char* letters) {
    enter_c("getopt", Family::everyday);
    begin_options();
    return getopt(count, arguments, letters);
}

LOCKSTEP_EXPORT int lockstep_getopt_long(int count, char* const* arguments, const char* letters,
                                         const option* words, int* index) {
    enter_c("getopt_long", Family::everyday);
    begin_options();
    return getopt_long(count, arguments, letters, words, index);
}

// These only advise the scheduler, or concern signals: they rule out no schedule.
LOCKSTEP_EXPORT int lockstep_pthread_setconcurrency() {
    return 0;
}
LOCKSTEP_ALIAS(pthread_setaffinity_np, pthread_setconcurrency);
LOCKSTEP_ALIAS(pthread_setschedparam, pthread_setconcurrency);
LOCKSTEP_ALIAS(pthread_setschedprio, pthread_setconcurrency);
LOCKSTEP_ALIAS(pthread_sigmask, pthread_setconcurrency);
LOCKSTEP_ALIAS(sched_setaffinity, pthread_setconcurrency);

}  // namespace lockstep::checker
