#include "checker/host/graph_export.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/host/graph_notes.hpp"
#include "checker/strategies/state_hash.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t most_nodes = 20'000;
constexpr std::size_t longest_set_up = 200;

/// The way to a node and one move beyond it.
struct Route {
    std::vector<Option> moves;
    std::vector<unsigned> orders;    ///< the answers to each Decision::order; 0 past their end
    std::size_t settled_orders = 0;  ///< how many of them other routes have already varied
    int from = -1;                   ///< the node that the last move leaves
};

/// Follows one route, and stops at the next choice of thread.
class Follower final : public Strategy {
public:
    explicit Follower(Route to_follow) : route(std::move(to_follow)) {}

    bool next() override { return false; }
    [[nodiscard]] bool needs_footprints() const override { return true; }

    unsigned pick_thread(Place /*place*/, const ThreadChoice& choice) override {
        const Option* const end = choice.options + choice.count;
        objects = run.recorder->objects();
        state_.end_step(me(), this_step.footprint);
        if (moves_made_ == route.moves.size()) {
            options.assign(choice.options, end);
            signature = state_.signature();
            return abandon;
        }
        const std::uint32_t wanted = option_value(route.moves[moves_made_++]);
        state_.decide(wanted);
        if (moves_made_ == route.moves.size()) GraphNotes::mark_last_move(*run.recorder);
        const Option* const found = std::find_if(
            choice.options, end, [&](Option option) { return option_value(option) == wanted; });
        return found == end ? abandon : static_cast<unsigned>(found - choice.options);
    }

    unsigned pick(Place /*place*/, Decision decision, unsigned count) override {
        if (decision != Decision::order) return 0;
        if (order_counts.size() == route.orders.size()) route.orders.push_back(0);
        order_counts.push_back(count);
        state_.decide(route.orders[order_counts.size() - 1]);
        return route.orders[order_counts.size() - 1];
    }

    Route route;
    std::vector<unsigned> order_counts;
    std::vector<Option> options;  ///< where it stopped; none if the program ended
    std::vector<Object*> objects;
    std::uint64_t signature = 0;

private:
    std::size_t moves_made_ = 0;
    StateHash state_;
};

/// Main's own moves, until it has started its threads and, if that is all it does next, is waiting.
Route setting_up(const Subject& subject) {
    constexpr Option main_runs{0, Move::run};
    Route set_up;
    std::size_t threads = 1;
    for (Route route; route.moves.size() < longest_set_up; route.moves.push_back(main_runs)) {
        Follower follower(route);
        Recorder recorder;
        execute(subject, follower, &recorder);
        if (follower.options.empty()) break;
        const bool only_waits = route.moves.size() == set_up.moves.size() + 1 &&
                                GraphNotes::last_move_only_blocked(recorder.timeline());
        if (all_threads().size() > threads || only_waits) set_up = follower.route;
        threads = all_threads().size();
    }
    return set_up;
}

class Walk {
public:
    explicit Walk(const Subject& subject) : subject_(subject), pending_{setting_up(subject)} {}

    protocol::StateGraph all() {
        for (; !pending_.empty(); pending_.pop_front()) {
            if (nodes_.size() > most_nodes) {
                throw Error("it has more than " + std::to_string(most_nodes) + " states");
            }
            follow(pending_.front());
        }
        for (protocol::GraphNode& node : nodes_) {
            std::sort(node.moves.begin(), node.moves.end(), [](const auto& a, const auto& b) {
                return std::tie(a.thread, a.kind, a.to) < std::tie(b.thread, b.kind, b.to);
            });
        }
        return notes_.finish(std::move(nodes_));
    }

private:
    void follow(const Route& route) {
        Follower follower(route);
        Recorder recorder;
        const RunResult& result = execute(subject_, follower, &recorder);
        if (result.failure && !result.failure->conclusive) throw Error(result.failure->message);
        if (result.abandoned && follower.options.empty()) {
            throw Error("it does not do the same each time that it is given the same schedule");
        }
        notes_.begin_run(recorder.timeline());

        int node = static_cast<int>(nodes_.size());
        if (result.abandoned) node = node_of_.emplace(follower.signature, node).first->second;
        if (node == static_cast<int>(nodes_.size())) {
            nodes_.push_back(notes_.describe_node(result, follower.objects));
            plan_moves(follower, node);
        }
        if (route.from < 0) return;
        const Option move = route.moves.back();
        nodes_[route.from].moves.push_back(
            {move.thread, static_cast<protocol::MoveKind>(move.move), notes_.last_move(), node});
        plan_other_orders(follower);
    }

    void plan_moves(const Follower& arrived, int node) {
        for (const Option option : arrived.options) {
            Route& onward = pending_.emplace_back(arrived.route);
            onward.moves.push_back(option);
            onward.settled_orders = onward.orders.size();
            onward.from = node;
        }
    }

    /// The same move again, with another waiter woken.
    void plan_other_orders(const Follower& taken) {
        for (std::size_t at = taken.route.settled_orders; at < taken.order_counts.size(); ++at) {
            for (unsigned order = 1; order < taken.order_counts[at]; ++order) {
                Route& variant = pending_.emplace_back(taken.route);
                variant.settled_orders = at + 1;
                variant.orders.resize(at + 1);
                variant.orders[at] = order;
            }
        }
    }

    const Subject& subject_;
    std::deque<Route> pending_;
    std::map<std::uint64_t, int> node_of_;
    std::vector<protocol::GraphNode> nodes_;
    GraphNotes notes_;
};

}  // namespace

protocol::StateGraph export_graph(const Subject& subject) {
    settings.exporting_graph = true;
    return Walk(subject).all();
}

}  // namespace lockstep::checker
