#include "site/puzzle_graph.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "checking/state_graph.hpp"

namespace lockstep::site {
namespace {

using protocol::GraphMove;
using protocol::GraphNode;
using protocol::ThreadStatus;

/// A JSON array in which equal values are stored once.
class Interned {
public:
    int add(Json value) {
        const auto [entry, is_new] =
            index_.emplace(json_text(value), static_cast<int>(index_.size()));
        if (is_new) values.push_back(std::move(value));
        return entry->second;
    }

    Json values = Json::array();

private:
    std::map<std::string, int> index_;
};

/// Nodes that look alike and have alike futures become one, which makes the page much smaller.
class GraphWriter {
public:
    GraphWriter(const Puzzle& puzzle, ResolvedGraph graph)
        : puzzle_(puzzle), graph_(std::move(graph)) {
        for (const GraphNode& node : graph_.nodes) {
            for (const int object : node.objects) object_names_.insert(step(object).object);
        }
    }

    Json write() {
        const int start = write_node(0);
        if (!can_be_won_) throw Error("no schedule gives the finding " + puzzle_.finding);
        if (!can_be_lost_) throw Error("no schedule ends well, so there is nothing to solve");
        return Json::object({{"id", puzzle_.id},
                             {"threads", graph_.timeline.threads},
                             {"start", start},
                             {"steps", steps_.values},
                             {"nodes", nodes_.values}});
    }

private:
    const Step& step(int index) const { return graph_.timeline.steps[index]; }

    int write_node(int index) {
        if (const auto known = written_.find(index); known != written_.end()) return known->second;
        const GraphNode& node = graph_.nodes[index];
        Json json = Json::object(
            {{"threads", Json::array()}, {"objects", Json::array()}, {"moves", Json::array()}});
        for (std::size_t thread = 0; thread < node.threads.size(); ++thread) {
            json["threads"].push_back(thread_json(node, static_cast<int>(thread)));
        }
        for (const std::string& name : object_names_) {
            json["objects"].push_back(Json::array({name, state_of(node, name)}));
        }
        for (const GraphMove& move : node.moves) json["moves"].push_back(move_json(node, move));
        if (node.moves.empty()) json["ending"] = ending_json(node);
        return written_[index] = nodes_.add(std::move(json));
    }

    /// The checker learns of a statically initialised lock only when it is first used.
    std::string state_of(const GraphNode& node, const std::string& name) const {
        for (const int object : node.objects) {
            if (step(object).object == name) return step(object).state;
        }
        return "not used yet";
    }

    Json thread_json(const GraphNode& node, int thread) const {
        constexpr const char* statuses[] = {"ready", "blocked", "finished"};
        const protocol::ThreadState& state = node.threads[thread];
        int line = step(state.step).place.line;
        // A thread that has yet to start stands nowhere: show where it will first act.
        for (const GraphMove& move : node.moves) {
            for (const int taken : move.steps) {
                if (line == 0 && move.thread == thread) line = step(taken).place.line;
            }
        }
        Json json = Json::object({{"status", statuses[static_cast<int>(state.status)]}});
        if (line != 0) json["line"] = line;
        if (state.status == ThreadStatus::blocked) json["waits"] = step(state.step).action;
        return json;
    }

    Json move_json(const GraphNode& from, const GraphMove& move) {
        Json steps = Json::array();
        for (const int index : move.steps) {
            const Step& taken = step(index);
            const auto& names = graph_.timeline.threads;
            steps.push_back(steps_.add(Json::object(
                {{"thread", std::find(names.begin(), names.end(), taken.thread) - names.begin()},
                 {"action", taken.action},
                 {"state", taken.state},
                 {"pattern", taken.pattern}})));
        }
        return Json::object({{"thread", move.thread},
                             {"label", label_of(from, move)},
                             {"steps", steps},
                             {"to", write_node(move.to)}});
    }

    /// Where the system may choose which waiter to wake, so may the player.
    std::string label_of(const GraphNode& from, const GraphMove& move) const {
        constexpr const char* labels[] = {"Step", "Time out", "Wake spuriously"};
        std::string label = labels[static_cast<int>(move.kind)];
        const auto alike =
            std::count_if(from.moves.begin(), from.moves.end(), [&](const auto& other) {
                return other.thread == move.thread && other.kind == move.kind;
            });
        const GraphNode& to = graph_.nodes[move.to];
        for (std::size_t i = 0; alike > 1 && i < from.threads.size(); ++i) {
            const bool changed = to.threads[i].step != from.threads[i].step;
            if (from.threads[i].status == ThreadStatus::blocked && changed &&
                static_cast<int>(i) != move.thread) {
                label += ", waking " + graph_.timeline.threads[i];
            }
        }
        return label;
    }

    Json ending_json(const GraphNode& node) {
        if (node.finding_step < 0) {
            can_be_lost_ = true;
            return Json::object({{"won", false}});
        }
        const bool won = to_string(node.finding) == puzzle_.finding &&
                         contains(step(node.finding_step).action, puzzle_.mentions);
        can_be_won_ = can_be_won_ || won;
        return Json::object({{"won", won},
                             {"kind", to_string(node.finding)},
                             {"message", step(node.finding_step).action},
                             {"line", step(node.finding_step).place.line}});
    }

    const Puzzle& puzzle_;
    const ResolvedGraph graph_;
    std::set<std::string> object_names_;
    Interned steps_;
    Interned nodes_;
    std::map<int, int> written_;
    bool can_be_won_ = false;
    bool can_be_lost_ = false;
};

}  // namespace

Json puzzle_graph(const Puzzle& puzzle) {
    try {
        return GraphWriter(puzzle, export_state_graph(puzzle.program)).write();
    } catch (const Error& failure) {
        throw Error("the puzzle " + puzzle.id + " cannot be made: " + failure.what());
    }
}

}  // namespace lockstep::site
