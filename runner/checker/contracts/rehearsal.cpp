#include "checker/contracts/rehearsal.hpp"

#include <algorithm>
#include <utility>

#include "checker/contracts/results.hpp"

namespace lockstep::contracts {

Rehearsal::Rehearsal(const Specification& specification, const Program& program)
    : specification_(&specification),
      states_(program.objects, specification.initial(program.sizes)),
      promises_(program.objects, Promises(specification, program.sizes)),
      has_slow_callbacks_(program.has_slow_callbacks) {
    for (const int callback : specification.callbacks()) {
        for (int object = 0; object < program.objects; ++object)
            possible_callbacks_.push_back({0, callback, object, {}});
    }
}

void Rehearsal::make(const Action& action) {
    if (takes_fresh((*specification_)[action.operation])) {
        for (const int callback : specification_->callbacks())
            possible_callbacks_.push_back({0, callback, action.object, {action.arguments[0]}});
    }
    pending_.push_back({action});
    // A timer's callback is always possible, so this might otherwise never end.
    for (std::size_t passes = 8 + 2 * pending_.size(); passes != 0; --passes) {
        const auto before = std::pair(changes_, pending_.size());
        for (auto call = pending_.begin(); call != pending_.end();) {
            const bool is_next = std::none_of(pending_.begin(), call, [&](const Pending& earlier) {
                return earlier.action.thread == call->action.thread;
            });
            call = is_next && advance(*call) ? pending_.erase(call) : call + 1;
        }
        begin_callbacks();
        if (before == std::pair(changes_, pending_.size())) return;
    }
}

void Rehearsal::make_all(const Program& program) {
    for (const Stage& stage : program.stages) {
        for (const Action& action : stage.actions) make(action);
    }
}

bool Rehearsal::is_blocked(int thread) const {
    return std::any_of(pending_.begin(), pending_.end(),
                       [&](const Pending& call) { return call.action.thread == thread; });
}

std::string Rehearsal::conduct(int thread) const {
    std::string letters;
    for (const Mark& mark : conduct_) {
        if (mark.thread == thread) letters += mark.letter;
    }
    return letters;
}

Outcome Rehearsal::apply(const Operation::Rule& rule, const Pending& call) {
    State& state = states_[call.action.object];
    State next = state;
    const Outcome outcome =
        rule(next.data(), Call({call.action.arguments, call.action.thread, call.step, call.memo}));
    if (outcome.kind != Outcome::Kind::blocks && next != state) {
        state = std::move(next);
        ++changes_;
        conduct_.push_back({call.action.thread, '!'});
    }
    return outcome;
}

bool Rehearsal::advance(Pending& call) {
    constexpr int most_steps = 100;
    const Action& action = call.action;
    const Operation& operation = (*specification_)[action.operation];
    if (is_finisher(operation)) {
        finish_callbacks(action);
        return true;
    }
    const auto mark = [&](int letter) {
        conduct_.push_back({action.thread, static_cast<char>(letter)});
    };
    Promises& promises = promises_[action.object];
    if (!call.has_begun && !promises.try_begin(action)) {
        ++left_out_;
        return true;
    }
    if (!std::exchange(call.has_begun, true)) mark('A' + action.operation + 32 * action.object);
    for (; call.step < most_steps; ++call.step) {
        const Outcome outcome = apply(operation.rule, call);
        if (outcome.kind == Outcome::Kind::blocks) break;
        if (outcome.kind == Outcome::Kind::returns) {
            promises.end(action, outcome.value.value_or(operation.success.value_or(1)));
            for (const char letter : name_of_result(operation, outcome.value.value_or(0)))
                mark(letter);
            mark(';');
            return true;
        }
        call.memo = outcome.value.value_or(0);
    }
    if (!std::exchange(call.has_blocked, true)) mark('.');
    return false;
}

void Rehearsal::finish_callbacks(const Action& finisher) {
    const bool all = (*specification_)[finisher.operation].role == Role::finish_all;
    const Value first = all ? 0 : finisher.arguments[0] - 1;
    if (all) has_slow_callbacks_ = false;
    if (first < 0 || first >= static_cast<Value>(running_callbacks_.size())) {
        ++left_out_;
        return;
    }
    const auto begin = running_callbacks_.begin() + first;
    const auto end = all ? running_callbacks_.end() : begin + 1;
    for (auto callback = begin; callback != end; ++callback)
        apply((*specification_)[callback->operation].end_rule, {*callback});
    running_callbacks_.erase(begin, end);
}

void Rehearsal::begin_callbacks() {
    std::vector<int> threads{0};
    for (const Pending& call : pending_) threads.push_back(call.action.thread);
    for (Action callback : possible_callbacks_) {
        const Operation& operation = (*specification_)[callback.operation];
        for (const int thread : threads) {
            callback.thread = thread;
            if (apply(operation.rule, {callback}).kind != Outcome::Kind::returns) continue;
            if (has_slow_callbacks_) {
                running_callbacks_.push_back(callback);
            } else {
                apply(operation.end_rule, {callback});
            }
        }
    }
}

}  // namespace lockstep::contracts
