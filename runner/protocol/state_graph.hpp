// Every state of a small program, and every move between them: what a puzzle is made of.
#pragma once

#include <string>
#include <vector>

#include "protocol/finding.hpp"

namespace lockstep::protocol {

enum class ThreadStatus { ready, blocked, finished };
enum class MoveKind { run, time_out, wake_spuriously };

/// What the scheduler does next: one thread's step, and how each choice within it falls.
struct Move {
    /// Stands for the program's run up to its first choice of thread.
    static constexpr int opening = -1;

    int thread = 0;
    MoveKind kind = MoveKind::run;  ///< if the thread cannot run, `run` is whatever it can do
    std::vector<unsigned> answers;  ///< which waiter wakes, and the like; 0 past their end
};

constexpr std::size_t most_moves = 400;

/// Asks for the state after some moves, and for the moves from there.
struct Play {
    bool enabled = false;
    /// From when main has started its threads, unless the first is Move::opening.
    std::vector<Move> moves;
    bool offers_mishaps = false;  ///< stale reads, failed calls and missed pulses are moves too
    bool finds_failure = false;   ///< instead of `moves`, make some that end in a finding
};

// Each `step` below is an index into StateGraph::timeline's steps.

struct ThreadState {
    ThreadStatus status = ThreadStatus::ready;
    int step = 0;  ///< its stack is where the thread stands; its action, what it waits for
};

struct GraphMove {
    Move move;
    std::vector<int> steps;
    int to = 0;
};

struct GraphNode {
    std::vector<ThreadState> threads;
    std::vector<int> objects;      ///< for each, a step with just its object and its state
    std::vector<GraphMove> moves;  ///< none once the program has ended
    int finding_step = -1;         ///< if it ended in a finding: its message and its stack
    FindingKind finding = FindingKind::assertion;
};

struct StateGraph {
    Finding timeline;              ///< the threads, objects and distinct steps, in no order
    std::vector<GraphNode> nodes;  ///< the start first; no path returns to a node
    std::vector<int> prologue;     ///< the steps that come before any move
    /// Under Play, the moves that were made. If they are fewer than were asked for, the next is not
    /// a legal one. The first node is where they lead, and only it has moves.
    std::vector<GraphMove> history;
};

}  // namespace lockstep::protocol
