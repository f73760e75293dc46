// What the files that implement the check API share.
#pragma once

#include "checker/api/lockstep/check.hpp"
#include "checker/engine/calls.hpp"
#include "checker/engine/execution.hpp"
#include "checker/memory/frames.hpp"

namespace lockstep::checker {

/// Notes that the current thread is in a check's own code.
[[gnu::always_inline]] inline Thread& enter_check() {
    Thread& thread = enter_from(nullptr, "", Dialect::neither, Family::pure);
    cross_boundary();
    note_scenario_code();
    return thread;
}

/// Goes back to a check's code from a call that may have let other threads run.
inline void return_to_check() {
    cross_boundary();
    note_scenario_code();
}

/// A run of `scenario`, after which whatever the submission made must be gone.
Subject scenario_subject(check::Clause promise, std::function<void()> scenario);

/// Starts counting the submission's calls, for one run.
void watch_calls();

}  // namespace lockstep::checker
