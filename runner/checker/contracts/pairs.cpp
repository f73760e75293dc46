#include "checker/contracts/pairs.hpp"

#include <algorithm>
#include <numeric>

namespace lockstep::contracts {
namespace {

constexpr std::size_t most_pairs = 36;
constexpr std::size_t most_pairs_drafted = 600;
constexpr std::size_t most_starts = 24;
constexpr std::size_t most_crowds = 6;
constexpr unsigned crowd_weight = 10;
constexpr std::size_t most_repeats = 3;
constexpr unsigned repeat_weight = 3;

/// Every choice of a common value from each domain. A fresh one is `nothing`.
std::vector<Arguments> combinations(const std::vector<Domain>& domains) {
    std::vector<Arguments> all(1);
    for (std::size_t place = 0; place < domains.size(); ++place) {
        const std::vector<Value>& common = domains[place].common;
        std::vector<Arguments> longer;
        for (const Value value : common.empty() ? std::vector{check::nothing} : common) {
            for (const Arguments& arguments : all) longer.emplace_back(arguments)[place] = value;
        }
        all = std::move(longer);
    }
    return all;
}

}  // namespace

void PairDrafter::add_smallest_overlaps() {
    const std::vector<Action> calls = all_calls();
    const std::vector<Start> starts = find_starts(calls);
    looks_ = looks_among(starts, calls);
    add_pairs(starts, calls);
    add_crowds(starts, calls);
}

std::vector<Action> PairDrafter::all_calls() const {
    std::vector<Action> calls;
    for (const int operation : operations_) {
        for (const Arguments& arguments : combinations(specification_[operation].domains))
            calls.push_back({1, operation, 0, arguments});
    }
    return calls;
}

Rehearsal PairDrafter::resume(const Start& start) {
    draft_ = start.program;
    last_fresh_ = start.last_fresh;
    return start.rehearsal;
}

std::vector<Start> PairDrafter::find_starts(const std::vector<Action>& calls) {
    std::vector<Start> starts;
    for (const Arguments& sizes : combinations(specification_.definition().sizes)) {
        begin_draft(false);
        draft_.sizes = sizes;
        draft_.reentry.reset();
        draft_.stages.emplace_back();
        starts.push_back({draft_, 0, Rehearsal(specification_, draft_)});
        if (specification_.callbacks().empty()) continue;
        draft_.has_slow_callbacks = true;
        starts.push_back({draft_, 0, Rehearsal(specification_, draft_)});
    }
    for (std::size_t from = 0; from < starts.size(); ++from) {
        for (const Action& call : calls) {
            if (starts.size() >= most_starts) return starts;
            Rehearsal next = resume(starts[from]);
            const auto is_same = [&](const Start& known) {
                return known.rehearsal.states() == next.states();
            };
            if (!try_returning_call(next, call) ||
                std::any_of(starts.begin(), starts.end(), is_same))
                continue;
            next.forget_conduct();
            starts.push_back({draft_, last_fresh_, next});
        }
    }
    return starts;
}

std::string PairDrafter::kind_of(const Start& start, const std::vector<Action>& calls) {
    std::set<std::string> conducts;
    for (const Action& call : calls) {
        Rehearsal rehearsal = resume(start);
        rehearsal.make(numbered({2, call.operation, 0, call.arguments}));
        conducts.insert(rehearsal.conduct(2));
    }
    return std::accumulate(conducts.begin(), conducts.end(), std::string());
}

std::vector<Action> PairDrafter::looks_among(const std::vector<Start>& starts,
                                             std::vector<Action> calls) {
    const auto does_more = [&](const Action& call) {
        return specification_[call.operation].result == Operation::Result::none ||
               std::any_of(starts.begin(), starts.end(), [&](const Start& start) {
                   Rehearsal after = resume(start);
                   return !try_returning_call(after, call) ||
                          after.changes() != start.rehearsal.changes();
               });
    };
    calls.erase(std::remove_if(calls.begin(), calls.end(), does_more), calls.end());
    return calls;
}

void PairDrafter::draft_pair(const Start& start, const std::string& kind, Action first,
                             Action second) {
    Rehearsal rehearsal = resume(start);
    second.thread = 2;
    // A holder can only let go, or the other might wait for ever.
    const bool holds = rehearsal.holds(1, 0) != 0;
    if ((role_of(first) == Role::releases) != holds || role_of(second) == Role::releases) return;
    Scripts scripts{{first}, {second}};
    for (int held = rehearsal.holds(1, 0); held > 1; --held) scripts[0].push_back(first);
    for (std::vector<Action>& script : scripts) {
        if (role_of(script[0]) == Role::acquires) script.push_back(release_of(script[0]));
    }
    const std::size_t overlap = draft_.stages.size();
    const int changes = rehearsal.changes();
    if (!add_overlap(scripts, {2, 2, 1}, rehearsal, kind)) return;
    // A call that takes two steps may show only to a thread that acts between them, and looks.
    if (!looks_.empty() && rehearsal.changes() != changes) {
        for (const int thread : {1, 2}) {
            Action look = numbered(pick(looks_));
            look.thread = thread;
            draft_.stages[overlap].actions.push_back(look);
        }
    }
    keep_if_new();
}

void PairDrafter::add_pairs(const std::vector<Start>& starts, const std::vector<Action>& calls) {
    std::size_t drafted = 0;
    for (const Start& start : starts) {
        if (drafted >= most_pairs_drafted || programs_.size() >= most_pairs) return;
        const std::string kind = kind_of(start, calls);
        const bool is_symmetric = start.rehearsal.holds(1, 0) == 0;
        for (std::size_t one = 0; one < calls.size(); ++one) {
            for (std::size_t other = is_symmetric ? one : 0; other < calls.size();
                 ++other, ++drafted)
                draft_pair(start, kind, calls[one], calls[other]);
        }
    }
}

void PairDrafter::draft_repeat(const Start& start, const Action& undone, const Action& repeated) {
    if (role_of(undone) != Role::plain || role_of(repeated) != Role::plain) return;
    Rehearsal alone = resume(start);
    const auto changes_model = [&](const Action& call) -> std::optional<bool> {
        const std::vector<State> before = alone.states();
        if (!try_returning_call(alone, call)) return std::nullopt;
        return alone.states() != before;
    };
    if (changes_model(undone) != true || changes_model(repeated) != true ||
        changes_model(repeated) != false)
        return;

    Rehearsal rehearsal = resume(start);
    Scripts scripts{{undone, undone}, {repeated, repeated, undone}};
    for (Action& action : scripts[1]) action.thread = 2;
    draft_.weight = repeat_weight;
    if (add_overlap(scripts, {2, 2, 1}, rehearsal, "repeat")) keep_if_new();
}

void PairDrafter::add_repeats() {
    const std::vector<Action> calls = all_calls();
    const Start start = find_starts(calls).front();
    const std::size_t enough = programs_.size() + most_repeats;
    for (const Action& undone : calls) {
        for (const Action& repeated : calls) {
            if (programs_.size() == enough) return;
            if (undone.operation != repeated.operation) draft_repeat(start, undone, repeated);
        }
    }
}

void PairDrafter::draft_crowd(const Start& start, Action waiter, const Action& waker) {
    Rehearsal rehearsal = resume(start);
    Rehearsal woken = rehearsal;
    waiter.thread = 2;
    woken.make(numbered(waiter));
    if (!woken.is_blocked(2)) return;
    woken.make(numbered(waker));
    if (woken.blocked() != 0) return;

    last_fresh_ = start.last_fresh;
    Scripts scripts{{waker}, {waiter}, {waiter}};
    if (role_of(waker) != Role::releases) scripts[0].push_back(waker);
    scripts[2][0].thread = 3;
    if (role_of(waiter) == Role::acquires) {
        for (const int place : {1, 2}) scripts[place].push_back(release_of(scripts[place][0]));
    }
    draft_.weight = crowd_weight;
    if (add_overlap(scripts, {3, 2, 1}, rehearsal, "crowd")) keep_if_new();
}

void PairDrafter::add_crowds(const std::vector<Start>& starts, const std::vector<Action>& calls) {
    const std::size_t enough = programs_.size() + most_crowds;
    std::size_t drafted = 0;
    for (const Start& start : starts) {
        for (const Action& waiter : calls) {
            for (const Action& waker : calls) {
                if (++drafted > most_pairs_drafted || programs_.size() == enough) return;
                draft_crowd(start, waiter, waker);
            }
        }
    }
}

}  // namespace lockstep::contracts
