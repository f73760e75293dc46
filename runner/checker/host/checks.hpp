// Running an exercise's doctest cases.
#pragma once

#include <optional>
#include <vector>

#include "checker/host/investigation.hpp"
#include "protocol/messages.hpp"

namespace lockstep::checker {

/// A scenario's work is capped too, so that a design which spins for as long as its contract allows
/// is graded in seconds. An ordinary design uses a tenth of this.
constexpr std::uint64_t work_per_schedule = 20'000;

/// The loaded plug-in's checks, by name and label. None is run.
std::vector<protocol::Exploration> list_checks();

protocol::Exploration run_check(const protocol::Request& request);

/// A scenario of the check that is running.
struct ScenarioTurn {
    const protocol::Request& request;
    protocol::Exploration& exploration;
    ScheduleName name;  ///< under a replay, all of it

    [[nodiscard]] bool is_replay() const { return !request.replay.empty(); }
    [[nodiscard]] SearchPlan plan(std::uint64_t schedules) const;
};

/// Nothing if the scenario is to be passed over, as the check has failed or another is replayed.
std::optional<ScenarioTurn> take_turn();

bool check_is_clean();

/// Ends the schedule because the check itself is at fault, which is an error and never a grade.
[[noreturn]] void reject_check(const std::string& why);

/// Explores one scenario of the check that is running, and says whether that check is still clean.
bool explore_scenario(const Subject& subject, std::uint64_t schedules);

}  // namespace lockstep::checker
