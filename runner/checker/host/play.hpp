// The state after a player's moves, and the moves from there: a few nodes of a state graph.
#pragma once

#include <optional>

#include "checker/engine/execution.hpp"
#include "protocol/state_graph.hpp"

namespace lockstep::checker {

/// Set while the host answers a Request::play, instead of searching.
inline const protocol::Play* playing = nullptr;

/// Play::finds_failure follows `failing` or, without that, searches. If it fails, the graph is
/// empty.
protocol::StateGraph play(const Subject& subject, const std::optional<Schedule>& failing = {});

/// To be shown each scenario of a check that passes. It plays the first in which two threads run
/// beside the check's own or, failing that, the first with the most threads.
void audition(const Subject& subject, protocol::StateGraph& graph);

}  // namespace lockstep::checker
