#include "checker/sync/once.hpp"

#include "checker/sync/steps.hpp"

namespace lockstep::checker {

bool Once::begin() {
    take_step_when(settled_, *this, "waits for the initialiser of {o}");
    if (observe_done()) {
        trace(this, "finds {o} done");
        return false;
    }
    if (state == State::racing) return true;
    acquire(finished_);
    state = State::running;
    set_gate(settled_, false);
    initialiser_ = me().id;
    trace(this, "becomes the initialiser of {o}");
    return true;
}

void Once::finish(bool succeeded) {
    state = succeeded ? State::done : State::fresh;
    set_gate(settled_, true);
    release(finished_);
    note_effect();
    trace(this, succeeded ? "completes {o}" : "gives up on {o}");
}

bool Once::observe_done() {
    if (state == State::done) acquire(finished_);
    return state == State::done;
}

std::vector<int> Once::holders() const {
    return settled_ ? std::vector<int>{} : std::vector<int>{initialiser_};
}

}  // namespace lockstep::checker
