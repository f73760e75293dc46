// Running a program move by move, as a puzzle's player does.
#pragma once

#include <vector>

#include "checker/engine/execution.hpp"
#include "checker/engine/recorder.hpp"
#include "protocol/state_graph.hpp"

namespace lockstep::checker {

/// The first is always Move::opening.
using Route = std::vector<protocol::Move>;

/// A choice within a move.
struct Question {
    Decision decision;
    unsigned answers;
};

/// One recorded run along a route, as far as the next choice of thread. Its threads and objects
/// last until another run begins.
class Journey {
public:
    /// The steps of the moves from `first_marked` on can be told apart: see steps_of. With
    /// `wanders` it goes on past the route, by default moves.
    Journey(const Subject& subject, Route to_follow, std::size_t first_marked,
            bool wanders = false);

    [[nodiscard]] std::vector<Step> steps_of(std::size_t move);
    [[nodiscard]] std::vector<Step> steps_before_marks();

    /// The routes whose last move differs from this one's in an answer from `settled` on, each with
    /// the number of answers that it has settled.
    [[nodiscard]] std::vector<std::pair<Route, std::size_t>> variants(std::size_t settled,
                                                                      bool with_mishaps) const;

    Route route;                  ///< the moves that could be made
    bool strayed = false;         ///< the next could not
    Route options;                ///< the moves from where it stopped; none if the program ended
    std::uint64_t signature = 0;  ///< of the state there
    RunResult result;
    Recorder recorder;

private:
    class Follower;

    std::vector<Question> questions_;  ///< of the last move
};

/// Main's own moves, until it has started its threads and, if that is all it does next, is waiting.
Route setting_up(const Subject& subject);

}  // namespace lockstep::checker
