// The smallest overlaps, which are enumerated and not drawn at random.
#pragma once

#include "checker/contracts/drafter.hpp"

namespace lockstep::contracts {

/// A state from which two calls overlap, and the calls that reach it.
struct Start {
    Program program;
    Value last_fresh;
    Rehearsal rehearsal;
};

class PairDrafter : public Drafter {
public:
    using Drafter::Drafter;

protected:
    void add_smallest_overlaps();
    /// A call that is made twice, the second time to no effect, between two that it undoes. A
    /// design that marks work in flight must not lose the mark to the repeat.
    void add_repeats();

private:
    /// With their common arguments, for thread A.
    [[nodiscard]] std::vector<Action> all_calls() const;
    Rehearsal resume(const Start& start);
    /// Distinct states, the nearest first.
    std::vector<Start> find_starts(const std::vector<Action>& calls);
    /// The same for states in which each call does much the same.
    std::string kind_of(const Start& start, const std::vector<Action>& calls);
    /// The calls that give a result, and in none of these states block or change anything.
    std::vector<Action> looks_among(const std::vector<Start>& starts, std::vector<Action> calls);
    void draft_pair(const Start& start, const std::string& kind, Action first, Action second);
    /// Most bugs need only two calls, so each kind of pair is tried from each kind of state.
    void add_pairs(const std::vector<Start>& starts, const std::vector<Action>& calls);
    void draft_repeat(const Start& start, const Action& undone, const Action& repeated);
    void draft_crowd(const Start& start, Action waiter, const Action& waker);
    /// Two calls that would block, and two that would wake them. A wake is lost only if both
    /// waiters are interrupted at the right places, so these need the most schedules.
    void add_crowds(const std::vector<Start>& starts, const std::vector<Action>& calls);

    std::vector<Action> looks_;
};

}  // namespace lockstep::contracts
