// The check API on real Win32 threads. `PROGRAM N PAUSE` runs the Nth scenario of checks.cpp once,
// and reports in lines that begin "@lockstep ". PAUSE is how many milliseconds stand in for
// "until every other thread has blocked", which only the model can know.
#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_WINDOWS_SEH
#include <windows.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <lockstep/check.hpp>
#include <string>

#include "backend.hpp"
#include "baton.hpp"
#include "threads.hpp"

namespace lockstep::real {

void say(const char* word, const std::string& text) {
    const std::string line = std::string("\n@lockstep ") + word + " " + text + "\n";
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), line.data(), static_cast<DWORD>(line.size()),
              &written, nullptr);
}

void conclude(const char* word, const std::string& text) {
    say(word, text);
    TerminateProcess(GetCurrentProcess(), 0);
    std::abort();
}

void leave_out(const char* need) {
    conclude("left-out", need);
}

}  // namespace lockstep::real

namespace lockstep::check {
namespace {

using real::Baton;
using real::conclude;
using real::leave_out;
using real::say;

int scenarios_to_skip = 0;
DWORD pause_ms = 0;
thread_local bool is_scenario_thread = false;

LONG WINAPI on_crash(EXCEPTION_POINTERS* crash) {
    char text[64];
    std::snprintf(text, sizeof text, "it crashed with exception 0x%lx",
                  crash->ExceptionRecord->ExceptionCode);
    conclude("failed", text);
}

}  // namespace

void Label::fill(doctest::detail::TestCase& /*test*/) const {}

bool holds(Clause promise, const std::function<void()>& scenario, Budget /*budget*/) {
    if (scenarios_to_skip-- > 0) return true;
    say("check", doctest::getContextOptions()->currentTest->m_name);
    say("promise", promise);
    try {
        scenario();
    } catch (...) {
        conclude("failed", "an exception escaped");
    }
    conclude("passed");
}

void expect(bool condition, Clause clause) {
    if (!condition) conclude("failed", std::string("it broke \"") + clause + "\"");
}

void expect(bool condition, Clause clause, const char* seen, ...) {
    if (condition) return;
    char text[512];
    std::va_list values;
    va_start(values, seen);
    std::vsnprintf(text, sizeof text, seen, values);
    va_end(values);
    conclude("failed", std::string(text) + ", which breaks \"" + clause + "\"");
}

void note(const char* /*format*/, ...) {}

// ---- Threads and time

struct Thread::State {
    std::function<void()> body;
    HANDLE handle = nullptr;
    bool finished = false;
};

Thread spawn(const char* /*name*/, std::function<void()> body) {
    const auto run = [](void* argument) -> DWORD {
        is_scenario_thread = true;
        const Baton held(true);
        auto& state = *static_cast<Thread::State*>(argument);
        state.body();
        state.finished = true;
        return 0;
    };
    Thread thread;
    thread.state_ = new Thread::State{std::move(body)};
    thread.state_->handle = real::start_unlisted_thread(run, thread.state_);
    if (thread.state_->handle == nullptr) leave_out("more threads than the system would make");
    return thread;
}

void Thread::join() {
    if (state_ == nullptr) return;
    {
        const Baton released(false);
        WaitForSingleObject(state_->handle, INFINITE);
    }
    CloseHandle(state_->handle);
    delete std::exchange(state_, nullptr);
}

bool Thread::finished() const {
    return state_ == nullptr || state_->finished;
}

void wait_until_blocked() {
    say("paused");
    const Baton released(false);
    Sleep(pause_ms);
}

void interleave() {
    const Baton released(false);
    SwitchToThread();
}

void detail::pause_before_call() {}

void* named(const char* /*name*/, void* handle) {
    return handle;
}

void allow_timeouts() {
    say("timed");
}

void Gate::open() {
    real::raise(open_);
}

void Gate::publish() {
    open();
}

void Gate::wait() {
    real::wait_for(open_);
}

int running_threads() {
    return real::running_submission_threads();
}

ThreadKind thread_kind() {
    if (is_scenario_thread) return ThreadKind::scenario;
    if (real::is_submission_thread()) return ThreadKind::submission;
    leave_out("the model's view of the thread pool");
}

int thread_number() {
    return static_cast<int>(GetCurrentThreadId());
}

/// Only the owner can release it, and a scenario fails if it is the owner.
bool owns(void* mutex) {
    return ReleaseMutex(mutex) != FALSE;
}

/// NtQueryEvent is the one way to look at an event without taking it.
bool is_signalled(void* handle) {
    struct {
        LONG type;
        LONG state;
    } event{};
    using Query = LONG(NTAPI*)(HANDLE, int, void*, ULONG, ULONG*);
    const auto query = reinterpret_cast<Query>(
        reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "NtQueryEvent")));
    if (query == nullptr || query(handle, 0, &event, sizeof event, nullptr) < 0) {
        leave_out("the model's view of an object");
    }
    return event.state != 0;
}

// ---- What only the model sees, but a scenario can go on without

void expect_nothing_left(Clause /*clause*/) {
    say("unwatched", "leaks");
}

void forbid(const char* /*what*/, Clause /*clause*/) {
    say("unwatched", "forbidden calls");
}

void forbid_signals(void* /*event*/, Clause /*clause*/) {
    say("unwatched", "forbidden calls");
}

void detail::created(const void* /*address*/, std::size_t /*size*/, const char* /*name*/) {
    say("unwatched", "races");
}

void detail::accessed(const void* /*address*/, std::size_t /*size*/, bool /*is_write*/,
                      Clause /*clause*/) {}

// ---- What a scenario cannot go on without

Faults::Faults(unsigned /*calls*/, void* /*only_handle*/) {
    leave_out("an injected fault");
}

Faults::~Faults() {
    leave_out("an injected fault");
}

std::uint32_t Faults::error() const {
    leave_out("an injected fault");
}

void pass_time() {
    leave_out("the virtual clock");
}

std::uint64_t now_ms() {
    leave_out("the virtual clock");
}

std::optional<std::uint64_t> next_due_ms() {
    leave_out("the virtual clock");
}

std::uint64_t timed_out_ms() {
    leave_out("the virtual clock");
}

int calls(const char* /*what*/) {
    leave_out("the model's count of calls");
}

Ledger ledger(void* /*semaphore*/) {
    leave_out("the model's ledger of permits");
}

}  // namespace lockstep::check

int main(int argc, char** argv) {
    using namespace lockstep::check;
    if (argc != 3) return 2;
    scenarios_to_skip = std::atoi(argv[1]);
    pause_ms = static_cast<DWORD>(std::atoi(argv[2]));
    is_scenario_thread = true;
    SetUnhandledExceptionFilter(on_crash);
    doctest::Context context;
    context.setOption("quiet", true);
    context.run();
    conclude("end");
}
