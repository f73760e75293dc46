// Running an exercise's doctest cases.
#pragma once

#include <vector>

#include "checker/engine/execution.hpp"
#include "protocol/messages.hpp"

namespace lockstep::checker {

/// The loaded plug-in's checks, by name and label. None is run.
std::vector<protocol::Exploration> list_checks();

protocol::Exploration run_check(const protocol::Request& request);

/// Explores one scenario of the check that is running, and says whether that check is still clean.
bool explore_scenario(const Subject& subject, std::uint64_t schedules);

}  // namespace lockstep::checker
