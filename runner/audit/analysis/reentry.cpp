#include "audit/analysis/reentry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace lockstep::audit {
namespace {

/// How many calls are looked at for one lock. It keeps the whole audit linear.
constexpr int calls_followed = 4000;

/// What a path starts from. `this` stands for the object whose method is running.
std::string_view root_of(const Program& program, const Operand& operand, Id function) {
    const bool in_method = !program.facts.functions[function].owner.empty();
    const std::string_view root = operand.text.substr(0, operand.text.find('.'));
    return operand.local == no_id && in_method ? "this" : root;
}

class Search {
public:
    Search(const Program& program, const Object& lock) : program_(program) {
        for (const Operation* operation : lock.operations) {
            if (takes(*operation, lock.kind)) {
                takers_.emplace(operation->call, operation);
            }
        }
        const Variable* variable =
            lock.variable == no_id ? nullptr : &program.facts.variables[lock.variable];
        has_instances_ = variable != nullptr && !variable->is_static &&
                         (variable->storage == Storage::member || variable->whole != no_id);
    }

    std::optional<Reason> run(const LockUse& use) {
        for (const bool certain : {true, false}) {
            for (const CallUnderLock& under : use.calls) {
                if (under.is_certain == certain) {
                    const Id function = program_.facts.calls[under.call].function;
                    visit(under.call, {function, no_id, certain,
                                       root_of(program_, under.taken->object, function),
                                       under.taken->object.text});
                }
            }
        }
        for (Id next = 0; next < frames_.size() && !is_settled(); ++next) {
            const Frame frame = frames_[next];
            for (const Step& step : program_.facts.functions[frame.function].steps) {
                if (step.kind == StepKind::call) {
                    visit(step.call, frame, next);
                }
            }
        }
        return found_ ? found_ : doubt_;
    }

private:
    /// A function that runs with the lock held.
    struct Frame {
        Id function;
        Id caller;  ///< An index into `frames_`.
        bool is_certain;
        std::string_view instance;  ///< Its name here for the lock's object, if it is known.
        std::string_view path;      ///< How the lock was written, in the function that took it.
        Id first = no_id;           ///< That function.
    };

    bool is_settled() const { return budget_ < 0 || (found_ && found_->change == Change::yes); }

    void visit(Id id, const Frame& frame, Id index = no_id) {
        const Call& call = program_.facts.calls[id];
        const Callee& callee = program_.operations.callee(id);
        if (index != no_id && --budget_ < 0) {
            doubt("the calls made while it is held are too many to follow", id);
        } else if (const auto taker = takers_.find(id); taker != takers_.end()) {
            report(*taker->second, frame, index);
        } else if (callee.is_opaque) {
            doubt(
                fmt::format("`{}` is called while it is held, and could lead anywhere", call.name),
                id);
        } else if (callee.function != no_id) {
            const std::string_view instance = instance_in_callee(call, callee.function, frame);
            if ((instance.empty() ? seen_ : seen_with_instance_).insert(callee.function).second) {
                frames_.push_back({callee.function,
                                   index,
                                   frame.is_certain,
                                   instance,
                                   {},
                                   index == no_id ? frame.function : frame.first});
            }
        }
    }

    std::string_view instance_in_callee(const Call& call, Id callee, const Frame& frame) const {
        const Function& function = program_.facts.functions[callee];
        if (!has_instances_ || frame.instance.empty()) {
            return {};
        }
        const std::size_t count = std::min(call.arguments.size(), function.parameters.size());
        for (std::size_t i = 0; i < count; ++i) {
            if (call.arguments[i].text == frame.instance && function.parameters[i] != no_id) {
                return program_.facts.variables[function.parameters[i]].name;
            }
        }
        const std::string_view object = call.has_receiver ? call.receiver.text : "this";
        return !function.owner.empty() && object == frame.instance ? "this" : "";
    }

    std::string chain(const Frame& frame, Id index) const {
        std::string text;
        for (; index != no_id; index = frames_[index].caller) {
            text.insert(0, " -> " + program_.name_of_function(frames_[index].function));
        }
        return program_.name_of_function(frame.first == no_id ? frame.function : frame.first) +
               text;
    }

    /// A member is as many locks as its class has objects.
    bool is_same_lock(const Operand& again, const Frame& frame) const {
        if (!has_instances_) {
            return true;
        }
        if (!frame.path.empty()) {
            return again.text == frame.path;
        }
        const std::string_view root = root_of(program_, again, frame.function);
        return root == frame.instance || (again.local == no_id && root != "this");
    }

    void report(const Operation& again, const Frame& frame, Id index) {
        const bool certain = frame.is_certain && is_same_lock(again.object, frame);
        if (found_ && (!certain || found_->change == Change::yes)) {
            return;
        }
        std::string text = fmt::format("{} again while held, in `{}`",
                                       certain ? "taken" : "perhaps taken", chain(frame, index));
        if (frame.is_certain && !certain) {
            text += ", unless that is another object's";
        }
        found_ = Reason{Cause::reentry, certain ? Change::yes : Change::cannot_tell, text,
                        program_.locate_call(again.call)};
    }

    void doubt(const std::string& text, Id call) {
        if (!doubt_) {
            doubt_ = Reason{Cause::reentry, Change::cannot_tell, text, program_.locate_call(call)};
        }
    }

    const Program& program_;
    std::unordered_map<Id, const Operation*> takers_;  ///< By call.
    bool has_instances_ = false;
    std::vector<Frame> frames_;
    std::unordered_set<Id> seen_;
    std::unordered_set<Id> seen_with_instance_;
    int budget_ = calls_followed;
    std::optional<Reason> found_;
    std::optional<Reason> doubt_;
};

}  // namespace

std::optional<Reason> find_reentry(const Program& program, const Object& lock, const LockUse& use) {
    std::optional<Reason> reason = Search(program, lock).run(use);
    if (!reason && use.untracked) {
        reason = {
            Cause::reentry, Change::cannot_tell,
            fmt::format("`{}` takes or releases it for its callers, who might do so twice",
                        program.name_of_function(program.facts.calls[*use.untracked].function)),
            program.locate_call(*use.untracked)};
    }
    return reason;
}

}  // namespace lockstep::audit
