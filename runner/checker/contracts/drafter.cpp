#include "checker/contracts/drafter.hpp"

#include <algorithm>

#include "checker/contracts/generator.hpp"
#include "checker/contracts/sizes.hpp"

namespace lockstep::contracts {
namespace {

/// Those that the check names, or else the contract's first.
std::vector<int> releases_among(const Specification& specification, std::vector<int> operations) {
    const auto is_other = [&](int index) { return specification[index].role != Role::releases; };
    operations.erase(std::remove_if(operations.begin(), operations.end(), is_other),
                     operations.end());
    const int first = specification.in_role(Role::releases);
    return operations.empty() && first >= 0 ? std::vector{first} : operations;
}

}  // namespace

Drafter::Drafter(const Specification& specification, const check::Scenarios& wanted)
    : specification_(specification),
      wanted_(wanted),
      operations_(specification.all_named(wanted.text)),
      releases_(releases_among(specification, operations_)) {}

void Drafter::begin_draft(bool overlaps) {
    draft_ = {};
    last_fresh_ = 0;
    const std::vector<Domain>& sizes = specification_.definition().sizes;
    for (std::size_t place = 0; place < sizes.size(); ++place)
        draft_.sizes[place] = pick(sizes[place].common);
    draft_.objects = wanted_.objects;
    draft_.has_faults = wanted_.has_faults;
    draft_.set_up_fails = wanted_.set_up_fails;
    draft_.threads_linger = !overlaps || !one_in(4);
    if (specification_.callbacks().empty()) return;
    draft_.has_slow_callbacks = overlaps && one_in(2);
    Action reentry = any_call(0, pick(operations_));
    if (specification_[reentry.operation].is_reentrant) draft_.reentry = numbered(reentry);
}

Action Drafter::any_call(int thread, int operation, const std::vector<Value>* constants) {
    Action action{thread, operation, below(draft_.objects), {}};
    const std::vector<Domain>& domains = specification_[operation].domains;
    for (std::size_t place = 0; place < domains.size(); ++place) {
        const Domain& domain = domains[place];
        const bool has_rare = !domain.rare.empty() || domain.most != 0;
        action.arguments[place] = constants != nullptr && has_rare && one_in(2)
                                      ? pick(values_in(domain, *constants))
                                  : domain.common.empty() ? check::nothing
                                                          : pick(domain.common);
    }
    return action;
}

Action Drafter::numbered(Action action) {
    for (Value& argument : action.arguments) {
        if (argument == check::nothing) argument = ++last_fresh_;
    }
    return action;
}

Action Drafter::release_of(const Action& acquire) {
    Action release = any_call(acquire.thread, pick(releases_));
    release.object = acquire.object;
    return release;
}

bool Drafter::try_returning_call(Rehearsal& rehearsal, const Action& action) {
    return role_of(action) != Role::destroys &&
           try_call(rehearsal, action,
                    [&](const Rehearsal& after) { return !after.is_blocked(action.thread); });
}

void Drafter::release_all(Rehearsal& rehearsal, int thread) {
    for (int object = 0; object < draft_.objects; ++object) {
        for (int held = rehearsal.holds(thread, object); held > 0; --held)
            try_returning_call(rehearsal, release_of({thread, 0, object, {}}));
    }
}

bool Drafter::add_overlap(Scripts& scripts, const Shape& shape, Rehearsal& forward,
                          const std::string& setting) {
    Rehearsal backward = forward;
    const int changes = forward.changes();
    draft_.stages.emplace_back();
    for (std::vector<Action>& script : scripts) {
        for (Action& action : script) {
            action = numbered(action);
            forward.make(action);
            draft_.stages.back().actions.push_back(action);
        }
    }
    for (auto script = scripts.rbegin(); script != scripts.rend(); ++script) {
        for (const Action& action : *script) backward.make(action);
    }
    // Where nothing changes, only the smallest programs have anything to show.
    const bool is_dull =
        std::max(forward.changes(), backward.changes()) - changes < shape.calls / 2;
    if ((is_dull && shape.calls > 2) ||
        std::min(forward.left_out(), backward.left_out()) > (releases_.empty() ? 0 : 1) ||
        std::min(forward.blocked(), backward.blocked()) > 1 || !is_wanted())
        return false;
    std::multiset<std::string> kind{is_dull ? "" : setting, std::to_string(draft_.stages.size()),
                                    forward.states() == backward.states() ? "=" : "",
                                    draft_.has_slow_callbacks ? "slow" : ""};
    for (int thread = 1; thread <= shape.threads; ++thread) {
        const auto [one, other] = std::pair(forward.conduct(thread), backward.conduct(thread));
        kind.insert(std::min(one, other) + " " + std::max(one, other));
    }
    if (!kinds_.insert(kind).second) return false;
    add_ending(forward, backward, shape.threads);
    return true;
}

void Drafter::keep_if_new() {
    std::vector<Stage>& stages = draft_.stages;
    stages.erase(std::remove_if(stages.begin(), stages.end(),
                                [](const Stage& stage) { return stage.actions.empty(); }),
                 stages.end());
    if (is_wanted() && seen_.insert(describe(specification_, draft_)).second)
        programs_.push_back(draft_);
}

void Drafter::add_ending(Rehearsal& rehearsal, const Rehearsal& otherwise, int threads) {
    draft_.stages.back().time_passes = rehearsal.blocked() != 0;
    int thread = 1;
    while (thread <= threads && (rehearsal.is_blocked(thread) || otherwise.is_blocked(thread)))
        ++thread;
    draft_.stages.emplace_back();
    for (const int operation : operations_) {
        const std::size_t blocked = rehearsal.blocked();
        if (blocked == 0) break;
        try_call(rehearsal, any_call(thread, operation),
                 [&](const Rehearsal& after) { return after.blocked() < blocked; });
    }
    for (const int operation : operations_) {
        const Operation& probe = specification_[operation];
        if (takes_fresh(probe) ||
            (probe.result == Operation::Result::none && probe.role != Role::acquires))
            continue;
        if (try_returning_call(rehearsal, any_call(thread, operation)))
            release_all(rehearsal, thread);
    }
}

bool Drafter::is_wanted() const {
    std::set<int> objects;
    for (const Stage& stage : draft_.stages) {
        for (const Action& action : stage.actions) objects.insert(action.object);
    }
    return static_cast<int>(objects.size()) == draft_.objects &&
           has_featured_call(specification_, wanted_, draft_);
}

}  // namespace lockstep::contracts
