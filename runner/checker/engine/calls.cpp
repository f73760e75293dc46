#include "checker/engine/calls.hpp"

#include "checker/engine/execution.hpp"
#include "checker/engine/hangs.hpp"
#include "checker/engine/limits.hpp"
#include "checker/engine/recorder.hpp"
#include "checker/engine/scheduler.hpp"

namespace lockstep::checker {
namespace {

/// Errors that no working call gives by itself, so that a check can tell that they were passed on.
std::uint32_t error_for(Fallible kind) {
    constexpr std::uint32_t access_denied = 5;
    constexpr std::uint32_t not_enough_memory = 8;
    constexpr std::uint32_t no_system_resources = 1450;
    if (kind == setup_calls) return not_enough_memory;
    return kind == wait_calls ? no_system_resources : access_denied;
}

bool may_fail(Fallible kind, const Object* object) {
    if (!called_by_guest()) return false;
    if (!rules.scenario_chooses_faults)
        return !run.fault_injected && (kind == setup_calls || kind == access_checks);
    const FaultWindow& window = me().faults;
    return window.error == 0 &&
           (window.only == nullptr || object == nullptr || window.only == object);
}

}  // namespace

bool decide_fault(Fallible kind, const Object* object) {
    if (!rules.scenario_chooses_faults) touch(Shared::faults);
    if (!may_fail(kind, object) || choose(Decision::fault, 2) == 0) return false;
    Thread& thread = me();
    run.fault_injected = true;
    thread.last_error = thread.faults.error = error_for(kind);
    if (run.recorder != nullptr) {
        Step& step = run.recorder->add_step(thread, nullptr, printed("%s fails", thread.call));
        step.pattern = Pattern::failed_call;
        step.state = printed("last error %u", thread.last_error);
    }
    return true;
}

void write_output(const char* text, std::size_t size, bool is_error) {
    charge(static_cast<std::int64_t>(100 + size));
    ++me().stretch;
    run.printed_bytes += size;
    if (run.printed_bytes > limits::output_bytes)
        fail_too_long("bytes of output", limits::output_bytes);
    if (run.recorder != nullptr) run.recorder->add_output({text, size});
    if (!settings.capture_output || is_error) return;
    // The order of output matters only to those who read it, and for them each write is a step.
    const char* const kept = keep({text, size});
    note_effect();
    point(nullptr);
    touch(Shared::process);
    last_result.output.append(kept, size);
}

}  // namespace lockstep::checker
