#include "checker/host/graph_notes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/memory/heap.hpp"
#include "checker/sync/condition.hpp"
#include "checker/win32/io/requests.hpp"
#include "checker/win32/kernel_object.hpp"

namespace lockstep::checker {
namespace {

std::string list_of(const std::vector<int>& threads) {
    std::string text;
    for (const int id : threads)
        text += (text.empty() ? "" : " and ") + mention(*all_threads()[id]);
    return text;
}

/// Empty for an object with nothing to show.
std::string state_of(const Object& object) {
    const auto* const kernel = dynamic_cast<const KernelObject*>(&object);
    if (kernel != nullptr) {
        if (kernel->type == KernelObject::Type::thread) return "";
        if (kernel->open_handles == 0) return "closed";
        if (const auto* const file = dynamic_cast<const FileObject*>(kernel)) {
            return activity_of(*file);
        }
        const std::string owner =
            kernel->holders().empty() ? "" : " by " + list_of(kernel->holders());
        if (!kernel->state().empty()) return kernel->state_label() + kernel->state() + owner;
    }
    if (dynamic_cast<const Condition*>(&object) != nullptr) {
        return std::to_string(waiters_on(object).size()) + " asleep";
    }
    if (kernel == nullptr && dynamic_cast<const Lock*>(&object) == nullptr) return "";
    return object.holders().empty() ? "free" : "held by " + list_of(object.holders());
}

std::string placeholder(int object) {
    return "{o" + std::to_string(object) + "}";
}

std::string what_blocks(const Thread& thread) {
    const auto [action, object] = thread.obstacle();
    if (object == nullptr) return thread.idle ? "has nothing to do" : action;
    return replace_all(action, "{o}",
                       object->trace_id == protocol::no_object ? std::string("the ") + object->kind
                                                               : placeholder(object->trace_id));
}

/// All that a step says besides its action and its state.
std::string details_of(const Step& step) {
    std::string details = step.result + " " + std::to_string(step.repeats);
    for (const protocol::Value& value : step.values) {
        details += printed(" %llx %llx %d ", static_cast<unsigned long long>(value.stack.front()),
                           static_cast<unsigned long long>(value.address), value.is_write ? 1 : 0);
        details += value.before + " " + value.text;
    }
    return details;
}

}  // namespace

void GraphNotes::begin_run(Journey& journey) {
    const protocol::Finding& timeline = journey.recorder.timeline();
    for (std::size_t id = merged_.threads.size(); id < timeline.threads.size(); ++id) {
        merged_.threads.push_back(timeline.threads[id]);
    }
    merged_object_.clear();
    std::map<Birthplace, int> seen;
    for (std::size_t id = 0; id < timeline.objects.size(); ++id) {
        const Birthplace birthplace = birthplace_of(journey.recorder, id);
        merged_object_.push_back(
            add_object({birthplace, seen[birthplace]++}, timeline.objects[id]));
    }
}

/// A lock is made at its first use, but which line that is depends on the schedule. So does the
/// address of a heap block.
GraphNotes::Birthplace GraphNotes::birthplace_of(Recorder& recorder, std::size_t id) {
    const protocol::ObjectInfo& info = recorder.timeline().objects[id];
    const std::uintptr_t address = address_of(recorder.objects()[id]->address);
    if (address == 0) return {info.kind, info.created_at, 0};
    for (const HeapBlock& block : heap_blocks()) {
        if (address < block.begin || address - block.begin >= block.size) continue;
        if (block.allocated_at == 0) break;  // It is older than the schedule.
        return {info.kind, recorder.stack_at(block.allocated_at), address - block.begin};
    }
    return {info.kind, {}, address};
}

protocol::GraphNode GraphNotes::describe_node(const Journey& journey) {
    const RunResult& result = journey.result;
    protocol::GraphNode node;
    for (const Thread* thread : all_threads()) {
        node.threads.push_back(describe_thread(*thread, !result.abandoned && !result.failure));
    }
    for (const Object* object : journey.recorder.objects()) {
        Step step;
        step.object = object->trace_id;
        step.state = state_of(*object);
        if (!step.state.empty()) node.objects.push_back(add_step_of_run(step));
    }
    if (result.failure) {
        Step step;
        step.stack = result.failure->stack;
        step.action = result.failure->message;
        node.finding_step = add_step_of_run(step);
        node.finding = result.failure->kind;
    }
    return node;
}

protocol::ThreadState GraphNotes::describe_thread(const Thread& thread, bool all_ended) {
    Step step;
    step.thread = thread.id;
    if (thread.finished || all_ended) return {protocol::ThreadStatus::finished, add_step(step)};
    step.stack = stack_of(thread);
    if (!thread.is_blocked()) return {protocol::ThreadStatus::ready, add_step(step)};
    step.action = what_blocks(thread);
    return {protocol::ThreadStatus::blocked, add_step_of_run(step)};
}

std::vector<int> GraphNotes::add_steps(const std::vector<Step>& steps) {
    std::vector<int> indices;
    for (const Step& step : steps) {
        if (step.kind == StepKind::boundary && !starts_with(step.action, "calls")) continue;
        indices.push_back(step.kind == StepKind::print ? add_step(step) : add_step_of_run(step));
    }
    return indices;
}

protocol::StateGraph GraphNotes::finish(protocol::StateGraph graph) {
    for (protocol::GraphNode& node : graph.nodes) {
        std::sort(node.moves.begin(), node.moves.end(), [](const auto& a, const auto& b) {
            return std::tie(a.move.thread, a.move.kind, a.move.answers) <
                   std::tie(b.move.thread, b.move.kind, b.move.answers);
        });
    }
    graph.timeline = std::move(merged_);
    return graph;
}

int GraphNotes::add_object(const ObjectKey& key, const protocol::ObjectInfo& object) {
    // A global may hold a handle at the end of one run, and not at the end of another.
    std::vector<protocol::ObjectInfo>& all = merged_.objects;
    const auto is_unclaimed = [&](int index) {
        return std::count(merged_object_.begin(), merged_object_.end(), index) == 0;
    };
    const auto same_global = std::find_if(all.begin(), all.end(), [&](const auto& known) {
        return object.global != 0 && known.global == object.global;
    });
    if (same_global != all.end()) return static_cast<int>(same_global - all.begin());
    if (const auto same = object_index_.find(key); same != object_index_.end()) {
        protocol::Address& global = all[same->second].global;
        if (is_unclaimed(same->second) && (global == 0 || object.global == 0)) {
            global = std::max(global, object.global);
            return same->second;
        }
    }
    all.push_back(object);
    const int index = static_cast<int>(all.size()) - 1;
    object_index_[key] = index;
    return index;
}

int GraphNotes::add_step(const Step& step) {
    const auto [entry, is_new] = step_index_.emplace(
        StepKey{step.thread, step.stack, step.action, step.object, step.state + details_of(step)},
        merged_.steps.size());
    if (is_new) merged_.steps.push_back(step);
    return entry->second;
}

int GraphNotes::add_step_of_run(Step step) {
    for (std::string* text : {&step.action, &step.state}) {
        // By way of a character that no text has, so that no number is changed twice.
        for (std::size_t id = 0; id < merged_object_.size(); ++id) {
            *text = replace_all(*text, placeholder(static_cast<int>(id)),
                                "{\x01" + std::to_string(merged_object_[id]) + "}");
        }
        *text = replace_all(*text, "{\x01", "{o");
    }
    if (step.object != protocol::no_object) step.object = merged_object_[step.object];
    return add_step(step);
}

}  // namespace lockstep::checker
