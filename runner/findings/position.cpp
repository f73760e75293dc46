#include "findings/position.hpp"

#include <algorithm>
#include <array>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "findings/resolve.hpp"

namespace lockstep {
namespace {

using protocol::GraphMove;
using protocol::GraphNode;
using protocol::ThreadStatus;

/// The checker learns of a statically initialised object only when it is first used.
std::string state_before_use(const protocol::ObjectInfo& object) {
    if (object.kind == "condition variable") return "0 asleep";
    const bool is_lock = contains(object.kind, "lock") || contains(object.kind, "mutex");
    return is_lock && object.global != 0 ? "free" : "not used yet";
}

std::string telling(const Step& step) {
    return step.state.empty() ? step.action : step.action + " [" + step.state + "]";
}

}  // namespace

const char* to_string(ThreadStatus status) {
    constexpr std::array names = {"ready", "blocked", "finished"};
    return names.at(static_cast<std::size_t>(status));
}

ResolvedGraph::ResolvedGraph(protocol::StateGraph graph, const Symbols& symbols)
    : graph_(std::move(graph)) {
    timeline_ = resolve_finding(graph_.timeline, symbols, origins_);
    // The steps are in no order, so only a pattern that one step shows by itself can be named.
    for (std::size_t i = 0; i < origins_.size(); ++i) {
        const bool is_absorbed =
            graph_.timeline.steps[origins_[i]].pattern == protocol::Pattern::absorbed_set;
        timeline_.steps[i].pattern = is_absorbed ? "absorbed set" : "";
    }
    list_objects();
    list_variables();
}

void ResolvedGraph::list_objects() {
    for (std::size_t i = 0; i < origins_.size(); ++i) {
        const protocol::Step& raw = graph_.timeline.steps[origins_[i]];
        if (!raw.action.empty() || raw.object == protocol::no_object) continue;
        unused_objects_[timeline_.steps[i].object] =
            state_before_use(graph_.timeline.objects[raw.object]);
    }
}

/// Steps were added in the order of some run, so a variable's first shows what it began with.
void ResolvedGraph::list_variables() {
    for (const Step& one : timeline_.steps) {
        for (const Value& value : one.values) {
            // A pointer or a handle is worth showing only if the program looks to see if it is set.
            const bool is_pointer = value.text == protocol::some_pointer || value.text == "NULL";
            const bool tells =
                is_pointer ? !value.is_write && value.text == "NULL" : !value.text.empty();
            is_shown_[value.variable] |= tells && unused_objects_.count(value.variable) == 0;
            if (!value.is_static) continue;
            first_variables_.emplace(value.variable, value.is_write ? value.before : value.text);
        }
    }
    for (auto variable = first_variables_.begin(); variable != first_variables_.end();) {
        variable =
            is_shown_[variable->first] ? std::next(variable) : first_variables_.erase(variable);
    }
    first_variables_ = after(first_variables_, steps_of(graph_.prologue));
}

Variables ResolvedGraph::after(Variables variables, const std::vector<Step>& steps) const {
    for (const Step& one : steps) {
        for (const Value& value : one.values) {
            if (!is_shown_.at(value.variable) || value.text.empty()) continue;
            // A read may be a stale one.
            if (value.is_write || one.kind == StepKind::access ||
                variables.count(value.variable) == 0) {
                variables[value.variable] = value.text;
            }
        }
    }
    return variables;
}

std::vector<Step> ResolvedGraph::steps_of(const std::vector<int>& indices) const {
    std::vector<Step> steps;
    for (const int index : indices) {
        const auto [first, last] =
            std::equal_range(origins_.begin(), origins_.end(), static_cast<std::size_t>(index));
        steps.insert(steps.end(), timeline_.steps.begin() + (first - origins_.begin()),
                     timeline_.steps.begin() + (last - origins_.begin()));
    }
    return steps;
}

/// For one that describes a thread, an object or an ending, and so is exactly one step.
const Step& ResolvedGraph::step(int index) const {
    const auto found =
        std::lower_bound(origins_.begin(), origins_.end(), static_cast<std::size_t>(index));
    return timeline_.steps.at(static_cast<std::size_t>(found - origins_.begin()));
}

Position::Thread ResolvedGraph::thread_at(const GraphNode& node, int thread) const {
    const protocol::ThreadState& state = node.threads[thread];
    Position::Thread described{timeline_.threads[thread], state.status, step(state.step).place,
                               step(state.step).action};
    // A thread that has yet to start stands nowhere: show where it will first act.
    for (const GraphMove& move : node.moves) {
        if (described.place.known() || move.move.thread != thread) continue;
        for (const Step& taken : steps_of(move.steps)) {
            if (!described.place.known()) described.place = taken.place;
        }
    }
    return described;
}

/// Where the system may choose which waiter to wake, or what else happens, so may the player.
std::string ResolvedGraph::label_of(const GraphNode& from, const GraphMove& move) const {
    constexpr std::array labels = {"Step", "Time out", "Wake spuriously"};
    std::string label = labels.at(static_cast<std::size_t>(move.move.kind));
    std::vector<const GraphMove*> alike;
    for (const GraphMove& other : from.moves) {
        if (other.move.thread == move.move.thread && other.move.kind == move.move.kind) {
            alike.push_back(&other);
        }
    }
    if (alike.size() == 1) return label;

    std::string woken;
    const GraphNode& to = graph_.nodes[move.to];
    for (std::size_t i = 0; i < from.threads.size(); ++i) {
        if (from.threads[i].status == ThreadStatus::blocked &&
            to.threads[i].step != from.threads[i].step && static_cast<int>(i) != move.move.thread) {
            woken += ", waking " + timeline_.threads[i];
        }
    }
    if (!woken.empty() || alike.front() == &move) return label + woken;
    const std::vector<Step> usual = steps_of(alike.front()->steps);
    const std::vector<Step> steps = steps_of(move.steps);
    const auto first_unusual =
        std::mismatch(steps.begin(), steps.end(), usual.begin(), usual.end(),
                      [](const Step& a, const Step& b) { return telling(a) == telling(b); })
            .first;
    return label +
           (first_unusual == steps.end() ? ", another way" : ": " + telling(*first_unusual));
}

Position ResolvedGraph::position(int node_index, const Variables& variables) const {
    const GraphNode& node = graph_.nodes.at(static_cast<std::size_t>(node_index));
    Position position;
    for (std::size_t thread = 0; thread < node.threads.size(); ++thread) {
        position.threads.push_back(thread_at(node, static_cast<int>(thread)));
    }
    std::map<std::string, std::string> states = unused_objects_;
    for (const int object : node.objects) states[step(object).object] = step(object).state;
    states.insert(variables.begin(), variables.end());
    for (const auto& [name, state] : states) {
        position.objects.push_back({name, state, variables.count(name) != 0});
    }
    for (const GraphMove& move : node.moves) {
        position.moves.push_back({move.move, label_of(node, move), steps_of(move.steps), move.to});
    }
    if (node.finding_step >= 0) {
        const Step& finding = step(node.finding_step);
        position.ending = {node.finding, finding.action, finding.place};
    } else if (node.moves.empty()) {
        position.ending = {std::nullopt, "the program ended well", {}};
    }
    return position;
}

std::vector<Position::Move> ResolvedGraph::history() const {
    return mapped(graph_.history, [&](const GraphMove& made) {
        return Position::Move{made.move, "", steps_of(made.steps), 0};
    });
}

}  // namespace lockstep
