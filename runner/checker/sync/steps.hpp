// The scheduler's steps, with the fence that every Win32 lock, signal and wait also is.
#pragma once

#include "checker/engine/clock.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/memory/ordering.hpp"

namespace lockstep::checker {

inline void fence_if_win32() {
    if (me().dialect == Dialect::win32) visibility_fence();
}

inline void take_step(Object* object) {
    point(object);
    fence_if_win32();
}

/// False if `deadline` passed first.
inline bool take_step_when(const bool& gate, Object& object, const char* action,
                           Time deadline = never) {
    const bool passed = point_when(gate, object, action, deadline);
    fence_if_win32();
    return passed;
}

/// The same, for the second half of a step.
inline bool continue_when(const bool& gate, Object& object, const char* action,
                          Time deadline = never) {
    if (!gate && has_passed(deadline)) return false;
    const bool passed = pass_gate(gate, object, action, deadline);
    fence_if_win32();
    return passed;
}

/// Like block(), but a deadline that has passed already never blocks.
inline Wake wait_for_wake(const Wait& wait) {
    if (has_passed(wait.deadline)) return Wake::timed_out;
    const Wake reason = block(wait);
    fence_if_win32();
    return reason;
}

}  // namespace lockstep::checker
