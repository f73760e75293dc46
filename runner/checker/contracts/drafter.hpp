// Drafting programs call by call, in rehearsal, and keeping those that are new.
#pragma once

#include <random>
#include <set>

#include "checker/contracts/rehearsal.hpp"

namespace lockstep::contracts {

/// The part of a program in which threads overlap. A release is not counted as a call.
struct Shape {
    int threads;
    int calls;
    int wanted;  ///< how many programs
};

using Scripts = std::vector<std::vector<Action>>;

class Drafter {
public:
    Drafter(const Specification& specification, const check::Scenarios& wanted);

protected:
    // The standard fixes an engine's numbers, but not a distribution's.
    int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    template <class T>
    T pick(const std::vector<T>& items) {
        return items[below(items.size())];
    }

    [[nodiscard]] Role role_of(const Action& action) const {
        return specification_[action.operation].role;
    }

    /// Adds the call to the last stage if, in rehearsal, it is made and `is_wanted` afterwards.
    template <class Predicate>
    bool try_call(Rehearsal& rehearsal, const Action& unnumbered, Predicate is_wanted) {
        const Value last_fresh = last_fresh_;
        const Action action = numbered(unnumbered);
        Rehearsal after = rehearsal;
        after.make(action);
        if (after.left_out() != rehearsal.left_out() || !is_wanted(after)) {
            last_fresh_ = last_fresh;
            return false;
        }
        rehearsal = std::move(after);
        draft_.stages.back().actions.push_back(action);
        return true;
    }

    void begin_draft(bool overlaps);
    /// Its fresh arguments are `nothing` until it is numbered. With `constants`, any may be rare.
    Action any_call(int thread, int operation, const std::vector<Value>* constants = nullptr);
    Action numbered(Action action);
    Action release_of(const Action& acquire);
    bool try_returning_call(Rehearsal& rehearsal, const Action& action);
    void release_all(Rehearsal& rehearsal, int thread);
    /// False if the program is not worth running, or is like another with the same `setting`.
    bool add_overlap(Scripts& scripts, const Shape& shape, Rehearsal& forward,
                     const std::string& setting);
    void keep_if_new();

    const Specification& specification_;
    const check::Scenarios& wanted_;
    std::vector<int> operations_;
    Program draft_;
    Value last_fresh_ = 0;
    std::vector<Program> programs_;

private:
    /// Wakes whoever is still blocked, and looks at what the overlap left behind.
    void add_ending(Rehearsal& rehearsal, const Rehearsal& otherwise, int threads);
    [[nodiscard]] bool is_wanted() const;

    std::vector<int> releases_;
    std::mt19937 random_;
    std::set<std::string> seen_;
    std::set<std::multiset<std::string>> kinds_;
};

}  // namespace lockstep::contracts
