// Running one schedule, as the search sees it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/engine/failure.hpp"
#include "checker/engine/strategy.hpp"

namespace lockstep::checker {

class Recorder;

/// What the search runs again and again.
struct Subject {
    std::function<void()> reset;  ///< puts the guest back as it was
    std::function<void()> body;   ///< the first thread; the run ends when it returns
};

struct RunResult {
    std::optional<Failure> failure;
    bool abandoned = false;            ///< by the strategy
    bool overlooked_accesses = false;  ///< see execute_hastily()
    /// The scheduler withheld a choice, so that no search which includes this run is complete.
    bool was_cut = false;
    Schedule schedule;
    int preemptions = 0;
    int injections = 0;
    int switches = 0;      ///< of every kind
    int most_threads = 0;  ///< alive at once, not counting the idle ones of the system
    std::uint64_t steps = 0;
    std::uint64_t work = 0;
    std::string output;  ///< if Settings::capture_output
    int exit_code = 0;
};

inline RunResult last_result;

/// From every run so far.
inline std::vector<Failure> warnings;

/// Runs one schedule. The result lasts until the next call.
const RunResult& execute(const Subject& subject, Strategy& strategy, Recorder* recorder = nullptr);

/// The same, but a thread's accesses are not remembered in the part of its stack that no run has
/// yet shared. If this run shares some of that, the result says `overlooked_accesses`: it may then
/// have missed a race, and execute() must run the schedule again.
const RunResult& execute_hastily(const Subject& subject, Strategy& strategy);

void break_into_debugger();

}  // namespace lockstep::checker
