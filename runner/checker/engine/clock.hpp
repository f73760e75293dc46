// The virtual clock. It starts at 0 in every schedule.
#pragma once

#include "checker/engine/run.hpp"

namespace lockstep::checker {

/// What the wall clock and the time since boot show when the virtual clock shows 0.
constexpr Time wall_clock_origin = Time{1'700'000'000} * 1000 * millisecond;
constexpr Time uptime_origin = Time{1'000'000} * millisecond;

/// The time, as the guest reads it. A loop that does nothing else makes it pass.
Time read_clock();

/// The time, as the model reads it for its own purposes.
inline Time current_time() {
    observe(Shared::clock);
    return run.now;
}

inline bool has_passed(Time deadline) {
    return deadline != never && deadline <= current_time();
}

/// Moves the clock on, for a sleep that does not block.
inline void skip_to(Time time) {
    touch(Shared::clock);
    run.now = time;
}

/// When a wait of `duration` that begins now ends.
inline Time deadline_after(Time duration) {
    const Time now = current_time();
    return duration >= never - 1 - now ? never - 1 : now + duration;
}

/// A sleep, which orders nothing. With `never`, it does not end.
void sleep_for(Time duration);

}  // namespace lockstep::checker
