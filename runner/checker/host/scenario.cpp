// The check API: running a scenario, and what it expects.
#include "checker/host/scenario.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>

#include "checker/engine/scheduler.hpp"
#include "checker/host/checks.hpp"
#include "checker/host/guest_state.hpp"
#include "checker/memory/memory_findings.hpp"
#include "checker/sync/leaks.hpp"
#include "checker/sync/threads.hpp"

namespace lockstep::check {
namespace {

using namespace checker;

std::string formatted(const char* format, std::va_list arguments) {
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    return text.data();
}

[[noreturn]] void break_clause(Clause clause, std::string seen) {
    enter_check();
    fail({FindingKind::assertion, true, std::move(seen), clause, 0, {}});
}

void expect_no_thread_left(Clause clause) {
    for (const checker::Thread* thread : live_threads()) {
        if (thread->origin != Origin::program) continue;
        protocol::Stack made_at;
        if (run.recorder != nullptr)
            made_at = run.recorder->timeline().threads[thread->id].created_at;
        fail({FindingKind::leak, true, mention(*thread) + " is still running", clause, 0, made_at});
    }
}

}  // namespace

bool holds(Clause promise, const std::function<void()>& scenario, Budget budget) {
    return explore_scenario(scenario_subject(promise, [&] { scenario(); }), budget.schedules);
}

void expect(bool condition, Clause clause) {
    if (!condition) break_clause(clause, "the contract is broken");
}

void expect(bool condition, Clause clause, const char* seen, ...) {
    if (condition) return;
    std::va_list arguments;
    va_start(arguments, seen);
    std::string text = formatted(seen, arguments);
    va_end(arguments);
    break_clause(clause, std::move(text));
}

void note(const char* format, ...) {
    if (run.recorder == nullptr) return;
    checker::Thread& thread = me();
    thread.call = "";
    thread.site = nullptr;
    std::va_list arguments;
    va_start(arguments, format);
    run.recorder->add_step_after_return(StepKind::note, formatted(format, arguments));
    va_end(arguments);
}

void expect_nothing_left(Clause clause) {
    enter_check();
    touch_everything();
    expect_no_thread_left(clause);
    if (live_threads().size() > 1) wait_until_blocked();
    touch_everything();
    for (const checker::Thread* thread : live_threads()) {
        if (thread->is_system() && !thread->idle) {
            fail({FindingKind::leak, true, "a callback is still blocked on " + mention(*thread),
                  clause, 0, stack_of(*thread)});
        }
    }
    std::vector<Failure> leaks = find_leaks(1);
    if (leaks.empty()) return;
    leaks.front().clause = clause;
    fail(std::move(leaks.front()));
}

void detail::created(const void* address, std::size_t size, const char* name) {
    const AddressRange range{address_of(address), address_of(address) + size};
    forget_accesses(range);
    if (run.recorder != nullptr) name_variable(range, name);
}

void detail::accessed(const void* address, std::size_t size, bool is_write, Clause clause) {
    enter_check();
    race_clause = clause;
    check_access(address_of(address), size, is_write ? Access::write : Access::read, nullptr);
    race_clause = nullptr;
}

}  // namespace lockstep::check

lockstep::checker::Subject lockstep::checker::scenario_subject(check::Clause promise,
                                                               std::function<void()> scenario) {
    return guest_subject([promise, scenario = std::move(scenario)] {
        run.promise = promise;
        watch_calls();
        scenario();
        run_exit_handlers();
        check::expect_nothing_left("");
    });
}

/// A check's code is compiled to call this in every block, since nothing watches its variables.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the compiler's name
LOCKSTEP_EXPORT void __sanitizer_cov_trace_pc() {
    lockstep::checker::note_scenario_code();
}
