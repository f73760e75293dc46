// What playing a program needs beyond the check API. The host defines these for the model, and
// guest/real for real threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "checker/api/lockstep/check.hpp"

namespace lockstep::contracts::venue {

/// Memory that lasts until the schedule ends. No destructor runs.
void* allocate(std::size_t bytes);

/// The calling thread's own number. The thread that began the scenario has 0.
int thread_id();

/// Nothing where time is not virtual.
std::optional<std::uint64_t> clock_ms();

/// Whether anybody will read a check::note().
bool is_narrated();

/// Stands for the latest check::note(), in mark_wrong(). Both are for a narrated schedule only.
std::uint64_t latest_note();
/// That note tells of a return which breaks the contract.
void mark_wrong(std::uint64_t note);

/// The calling thread has come from the submission into the check's code.
void enter_check();

/// The calling thread has just woken, so its next call need not be interrupted before it begins.
void count_as_paused();

/// Adds to what the schedule has cost, for the budgets that a search and its shrinking keep.
void count_work(std::uint64_t work);

/// Ends the schedule cleanly, with every thread where it is.
[[noreturn]] void end_scenario();

/// The thread with that id is blocked for good, which breaks `clause`.
[[noreturn]] void fail_stuck(int thread, check::Clause clause);

/// The schedule can be called neither right nor wrong.
[[noreturn]] void give_up(const char* why);

/// The author's contract is at fault, which is an error and never a grade.
[[noreturn]] void reject_contract(const std::string& why);

}  // namespace lockstep::contracts::venue
