// A program played on the model alone, in one order. It tells the generators which programs are
// worth running; no verdict rests on it.
#pragma once

#include "checker/contracts/program.hpp"

namespace lockstep::contracts {

class Rehearsal {
public:
    /// Before any of the program's calls.
    Rehearsal(const Specification& specification, const Program& program);

    /// Makes the call as soon as its thread is free, and lets everything else go as far as it can.
    void make(const Action& action);
    void make_all(const Program& program);

    /// How many calls are blocked, or wait behind one that is.
    [[nodiscard]] std::size_t blocked() const { return pending_.size(); }
    [[nodiscard]] bool is_blocked(int thread) const;
    [[nodiscard]] int holds(int thread, int object) const {
        return promises_[object].holds(thread);
    }
    /// How many calls were left out, for a promise or for want of a callback to finish.
    [[nodiscard]] int left_out() const { return left_out_; }
    /// How many steps changed the model.
    [[nodiscard]] int changes() const { return changes_; }
    /// What each of the thread's calls did, leaving out the numbers: whether it blocked, changed
    /// the model or succeeded. Programs that agree in this are much alike.
    [[nodiscard]] std::string conduct(int thread) const;
    void forget_conduct() { conduct_.clear(); }
    [[nodiscard]] const std::vector<State>& states() const { return states_; }

private:
    struct Pending {
        Action action;
        bool has_begun = false;
        int step = 0;
        Value memo = 0;
        bool has_blocked = false;
    };

    struct Mark {
        int thread;
        char letter;
    };

    Outcome apply(const Operation::Rule& rule, const Pending& call);
    /// True once the call is over.
    bool advance(Pending& call);
    void finish_callbacks(const Action& finisher);
    void begin_callbacks();

    const Specification* specification_;
    std::vector<State> states_;
    std::vector<Promises> promises_;
    std::vector<Pending> pending_;
    std::vector<Action> possible_callbacks_;
    std::vector<Action> running_callbacks_;
    std::vector<Mark> conduct_;
    bool has_slow_callbacks_;
    int left_out_ = 0;
    int changes_ = 0;
};

}  // namespace lockstep::contracts
