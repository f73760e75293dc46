#include "checker/host/graph_export.hpp"

#include <deque>
#include <map>

#include "base/error.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/host/graph_notes.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t most_nodes = 20'000;

class Walk {
public:
    explicit Walk(const Subject& subject) : subject_(subject) {}

    protocol::StateGraph all() {
        const Route set_up = setting_up(subject_);
        Journey start(subject_, set_up, set_up.size());
        notes_.begin_run(start);
        graph_.prologue = notes_.add_steps(start.steps_before_marks());
        arrive(start);
        for (; !pending_.empty(); pending_.pop_front()) {
            if (graph_.nodes.size() > most_nodes) {
                throw Error("it has more than " + std::to_string(most_nodes) + " states");
            }
            follow(pending_.front());
        }
        return notes_.finish(std::move(graph_));
    }

private:
    /// The way to a node and one move beyond it.
    struct Edge {
        Route route;
        std::size_t settled_answers = 0;  ///< of its last move: other edges have varied those
        int from = 0;
    };

    void follow(const Edge& edge) {
        const std::size_t last = edge.route.size() - 1;
        Journey journey(subject_, edge.route, last);
        notes_.begin_run(journey);
        std::vector<int> steps = notes_.add_steps(journey.steps_of(last));
        const int node = arrive(journey);
        graph_.nodes[edge.from].moves.push_back({journey.route.back(), std::move(steps), node});
        for (auto& [route, settled] : journey.variants(edge.settled_answers, false)) {
            pending_.push_back({std::move(route), settled, edge.from});
        }
    }

    int arrive(const Journey& journey) {
        const RunResult& result = journey.result;
        if (result.failure && !result.failure->conclusive) throw Error(result.failure->message);
        if (journey.strayed) {
            throw Error("it does not do the same each time that it is given the same schedule");
        }
        const int next = static_cast<int>(graph_.nodes.size());
        const int node =
            result.abandoned ? node_of_.emplace(journey.signature, next).first->second : next;
        if (node != next) return node;
        graph_.nodes.push_back(notes_.describe_node(journey));
        for (const protocol::Move& move : journey.options) {
            pending_.push_back({journey.route, 0, node});
            pending_.back().route.push_back(move);
        }
        return node;
    }

    const Subject& subject_;
    std::deque<Edge> pending_;
    std::map<std::uint64_t, int> node_of_;
    protocol::StateGraph graph_;
    GraphNotes notes_;
};

}  // namespace

protocol::StateGraph export_graph(const Subject& subject) {
    settings.exporting_graph = true;
    return Walk(subject).all();
}

}  // namespace lockstep::checker
