// A program between two moves, in the user's terms: what `play` and the book's puzzles both show.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "findings/report.hpp"
#include "findings/symbols.hpp"
#include "protocol/state_graph.hpp"

namespace lockstep {

struct Position {
    struct Thread {
        std::string name;
        protocol::ThreadStatus status = protocol::ThreadStatus::ready;
        Place place;        ///< where it acts next
        std::string waits;  ///< "waits to lock savings", if it is blocked
    };

    struct Object {
        std::string name;
        std::string state;
        bool is_variable = false;
    };

    struct Move {
        protocol::Move move;
        std::string label;  ///< "Step", "Time out", "Step, waking consumer 2"
        std::vector<Step> steps;
        int to = 0;  ///< its node
    };

    struct Ending {
        std::optional<FindingKind> kind;  ///< none if the program ended well
        std::string message;
        Place place;
    };

    std::vector<Thread> threads;
    std::vector<Object> objects;  ///< by name
    std::vector<Move> moves;
    std::optional<Ending> ending;
};

const char* to_string(protocol::ThreadStatus status);

/// What each shared variable holds.
using Variables = std::map<std::string, std::string>;

/// A protocol::StateGraph whose steps are in the user's terms.
class ResolvedGraph {
public:
    ResolvedGraph(protocol::StateGraph graph, const Symbols& symbols);

    const std::vector<std::string>& threads() const { return timeline_.threads; }

    /// Before any move.
    const Variables& first_variables() const { return first_variables_; }
    Variables after(Variables variables, const std::vector<Step>& steps) const;

    /// `variables` are those at the end of some way to the node.
    Position position(int node, const Variables& variables) const;

    /// The moves that a player has made, without labels.
    std::vector<Position::Move> history() const;

private:
    std::vector<Step> steps_of(const std::vector<int>& indices) const;
    const Step& step(int index) const;
    void list_objects();
    void list_variables();
    Position::Thread thread_at(const protocol::GraphNode& node, int thread) const;
    std::string label_of(const protocol::GraphNode& from, const protocol::GraphMove& move) const;

    protocol::StateGraph graph_;
    Finding timeline_;
    std::vector<std::size_t> origins_;
    std::map<std::string, std::string> unused_objects_;  ///< each, with its state before any use
    std::map<std::string, bool> is_shown_;               ///< for each variable
    Variables first_variables_;
};

}  // namespace lockstep
