#include "checker/engine/recorder.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "checker/engine/scheduler.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t deepest_stack = 24;
constexpr std::size_t most_steps = 2000;
constexpr std::size_t most_objects_if_endless = 100;
constexpr std::size_t longest_folded_loop = 8;

void add_address(protocol::Stack& stack, const void* return_address) {
    if (!is_guest_code(return_address) || is_library_code(return_address)) return;
    const protocol::Address address = address_of(return_address) - 1 - guest.load_bias;
    if (stack.empty() || stack.back() != address) stack.push_back(address);
}

/// Where `frame` is calling from, when its callee is the library, which announces nothing.
const void* return_address_into(const Frame& frame) {
    const void* address = nullptr;
    std::memcpy(&address, reinterpret_cast<const void*>(frame.memory.begin - sizeof address),
                sizeof address);
    return address;
}

protocol::Stack stack_from(const Thread& thread, const void* site) {
    protocol::Stack stack;
    const void* callee = site;
    // What the pool does after a callback is put down to the line that asked for it.
    if (thread.frames.empty()) add_address(stack, site);
    for (auto frame = thread.frames.rbegin(); frame != thread.frames.rend(); ++frame) {
        const bool announced = is_guest_code(callee) && !is_library_code(callee);
        add_address(stack, announced ? callee : return_address_into(*frame));
        if (stack.size() == deepest_stack) return stack;
        callee = frame->caller;
    }
    return stack;
}

bool alike(const Step& left, const Step& right) {
    return left.thread == right.thread && left.stack == right.stack &&
           left.action == right.action && left.state == right.state &&
           left.pattern == right.pattern;
}

/// One word of memory can be a variable, an atomic variable and an address that is waited on.
bool is_word(const Object& object) {
    return ends_with(object.kind, "variable") ? !starts_with(object.kind, "condition")
                                              : std::string_view(object.kind) == "address";
}

/// The global that holds `handle`, which is then the best name for its object.
protocol::Address global_holding(const void* handle) {
    for (std::uintptr_t address = (guest.data.begin + 7) & ~std::uintptr_t{7};
         address + sizeof handle <= guest.data.end; address += sizeof handle) {
        if (std::memcmp(reinterpret_cast<const void*>(address), &handle, sizeof handle) == 0) {
            return address - guest.load_bias;
        }
    }
    return 0;
}

}  // namespace

Step& record_step(const Thread& thread, Object* object, const char* action) {
    return run.recorder->add_step(thread, object, action);
}

protocol::Stack stack_of(const Thread& thread) {
    return stack_from(thread, thread.site);
}

protocol::Stack stack_at(SiteId site) {
    if (run.recorder != nullptr) return run.recorder->stack_at(site);
    protocol::Stack stack;
    if (site != 0) add_address(stack, reinterpret_cast<const void*>(guest.code.begin + site));
    return stack;
}

protocol::Address address_at(SiteId site) {
    const protocol::Stack stack = stack_at(site);
    return stack.empty() ? 0 : stack.front();
}

std::string mention(const Thread& thread) {
    return "{t" + std::to_string(thread.id) + "}";
}

std::string mention(Object& object) {
    if (run.recorder == nullptr) return std::string("the ") + object.kind;
    return run.recorder->fill_in("{o}", &object);
}

int Recorder::id_of(Object& object) {
    const auto is_same_word = [&](const Object* known) {
        return known->address == object.address && is_word(*known);
    };
    if (object.trace_id == protocol::no_object && is_word(object)) {
        const auto same = std::find_if(objects_.begin(), objects_.end(), is_same_word);
        if (same != objects_.end()) object.trace_id = (*same)->trace_id;
    }
    if (object.trace_id == protocol::no_object) {
        object.trace_id = static_cast<int>(objects_.size());
        objects_.push_back(&object);
        timeline_.objects.emplace_back().created_at = current_stack();
    }
    return object.trace_id;
}

std::string Recorder::fill_in(const std::string& text, Object* object) {
    if (object == nullptr) return text;
    return replace_all(text, "{o}", "{o" + std::to_string(id_of(*object)) + "}");
}

bool Recorder::is_in_long_middle() const {
    constexpr std::uint64_t margin = 50'000;
    return run.steps > margin && run.steps + margin < expected_steps_;
}

Step& Recorder::add_step(const Thread& thread, Object* object, const std::string& action) {
    if (is_in_long_middle()) {
        ++timeline_.omitted_steps;
        omitted_.state.clear();
        return omitted_;
    }
    // An endless run may make an object at every step. Unnamed, those steps fold into one.
    if (is_endless && object != nullptr && object->trace_id == protocol::no_object &&
        objects_.size() >= most_objects_if_endless) {
        return add_step(thread, nullptr,
                        replace_all(action, "{o}", std::string("another ") + object->kind));
    }
    fold_last_steps();
    if (timeline_.steps.size() >= most_steps) drop_middle_steps();
    Step step;
    step.thread = thread.id;
    step.stack = stack_of(thread);
    step.call = thread.call;
    step.action = fill_in(action, object);
    if (object != nullptr) step.object = id_of(*object);
    step_numbers_.push_back(steps_taken_++);
    return timeline_.steps.emplace_back(std::move(step));
}

void Recorder::fold_last_steps() {
    std::vector<Step>& steps = timeline_.steps;
    for (std::size_t length = 1; length <= longest_folded_loop && 2 * length <= steps.size();
         ++length) {
        const auto repeat = steps.end() - static_cast<std::ptrdiff_t>(length);
        const auto original = repeat - static_cast<std::ptrdiff_t>(length);
        if (!std::equal(repeat, steps.end(), original, alike)) continue;
        for (auto kept = original, dropped = repeat; kept != repeat; ++kept, ++dropped) {
            kept->repeats += dropped->repeats;
        }
        steps.erase(repeat, steps.end());
        step_numbers_.resize(steps.size());
        return;
    }
}

void Recorder::drop_middle_steps() {
    constexpr std::ptrdiff_t from = most_steps / 4;
    constexpr std::ptrdiff_t to = most_steps - from;
    timeline_.steps.erase(timeline_.steps.begin() + from, timeline_.steps.begin() + to);
    step_numbers_.erase(step_numbers_.begin() + from, step_numbers_.begin() + to);
    timeline_.omitted_steps += to - from;
}

void Recorder::add_wait(const Thread& thread, const char* action, Object* object) {
    protocol::Wait wait;
    wait.thread = thread.id;
    wait.stack = stack_of(thread);
    wait.call = thread.call;
    wait.action = fill_in(action, object);
    if (object != nullptr) {
        wait.object = id_of(*object);
        wait.holders = object->holders();
    }
    timeline_.waits.push_back(std::move(wait));
}

void Recorder::add_thread() {
    protocol::ThreadInfo& thread = timeline_.threads.emplace_back();
    if (run.current != nullptr) thread.created_at = current_stack();
}

SiteId Recorder::add_site(const void* address) {
    if (is_endless && !sites_.empty()) return 0;
    const auto [entry, is_new] = latest_site_.try_emplace(stack_from(me(), address));
    if (!is_new) {
        const Site& latest = sites_[entry->second];
        // A very long run shares one site among all its later visits to a place.
        const bool same_moment = latest.steps_before == steps_taken_ || sites_.size() > 1'000'000;
        if (latest.thread == me().id && same_moment) return entry->second;
    }
    entry->second = static_cast<SiteId>(sites_.size());
    sites_.push_back({&entry->first, me().id, steps_taken_});
    return entry->second;
}

const protocol::Stack& Recorder::stack_at(SiteId site) const {
    return *sites_.at(site).stack;
}

void Recorder::set_origin(Object& object, SiteId site) {
    const int id = id_of(object);
    timeline_.objects[id].created_at = stack_at(site);
}

void Recorder::add_evidence(SiteId site, Object* object, const std::string& action) {
    const Site& taken = sites_.at(site);
    Step step;
    step.thread = taken.thread;
    step.kind = StepKind::evidence;
    step.stack = *taken.stack;
    step.action = fill_in(action, object);
    if (object != nullptr) step.object = id_of(*object);

    // After earlier evidence from the same moment, and before the step that came next.
    auto number = std::lower_bound(step_numbers_.begin(), step_numbers_.end(), taken.steps_before);
    auto place = timeline_.steps.begin() + (number - step_numbers_.begin());
    while (place != timeline_.steps.end() && place->kind == StepKind::evidence &&
           *number == taken.steps_before) {
        ++place;
        ++number;
    }
    step_numbers_.insert(number, taken.steps_before);
    timeline_.steps.insert(place, std::move(step));
}

void Recorder::finish() {
    fold_last_steps();
    for (const Thread* thread : all_threads()) timeline_.threads[thread->id].name = thread->name;
    for (std::size_t id = 0; id < objects_.size(); ++id) {
        const Object& object = *objects_[id];
        protocol::ObjectInfo& info = timeline_.objects[id];
        info.kind = object.kind;
        info.name = object.name;
        if (guest.data.contains(address_of(object.address))) {
            info.global = address_of(object.address) - guest.load_bias;
        } else if (object.handle != nullptr) {
            info.global = global_holding(object.handle);
        }
    }
    objects_.clear();
}

}  // namespace lockstep::checker
