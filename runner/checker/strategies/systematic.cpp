#include "checker/strategies/systematic.hpp"

#include <utility>

#include "checker/engine/execution.hpp"

namespace lockstep::checker {
namespace {

// It keeps memory flat. Later choices are left at their defaults.
constexpr std::size_t deepest_trail = 200'000;

}  // namespace

unsigned Systematic::Branch::cost(unsigned option) const {
    if (option == 0) return 0;
    if (option >= natural) return 1;
    return price == Price::by_position ? option : static_cast<unsigned>(price);
}

bool Systematic::next() {
    if (!std::exchange(started_, true)) return true;
    if (depth_ < trail_.size()) diverged_ = true;
    depth_ = 0;
    while (!trail_.empty()) {
        if (advance(trail_.back())) return true;
        trail_.pop_back();
    }
    // With a bound of 0 there is nothing to miss, however long the run.
    if (!too_deep_ || bound_ == 0) finished_bound_ = bound_;
    ++bound_;
    return std::exchange(cut_by_bound_, false);
}

bool Systematic::advance(Branch& branch) {
    const bool bounded = kind_ == Kind::delay_bounded || kind_ == Kind::preemption_bounded;
    while (++branch.taken < branch.count) {
        if (!bounded || branch.spent_before + branch.cost(branch.taken) <= bound_) return true;
        cut_by_bound_ = true;
    }
    return false;
}

unsigned Systematic::follow(unsigned count, unsigned natural, Price price) {
    if (depth_ < trail_.size()) {
        const Branch& branch = trail_[depth_++];
        if (branch.count == count) return branch.taken;
        diverged_ = true;
    } else if (depth_ == deepest_trail) {
        too_deep_ = true;
    } else {
        const unsigned spent =
            trail_.empty() ? 0
                           : trail_.back().spent_before + trail_.back().cost(trail_.back().taken);
        trail_.push_back({static_cast<std::uint16_t>(count), static_cast<std::uint16_t>(natural),
                          price, 0, spent});
        ++depth_;
    }
    return 0;
}

void Systematic::end_run() {
    was_cut_ = was_cut_ || last_result.was_cut;
}

unsigned Systematic::pick_thread(Place /*place*/, const ThreadChoice& choice) {
    if (kind_ != Kind::preemption_bounded)
        return follow(choice.count, choice.natural, Price::by_position);
    return follow(choice.count, choice.natural, choice.continues ? Price::flat : Price::free);
}

unsigned Systematic::pick(Place /*place*/, Decision decision, unsigned count) {
    // Free faults make the very first schedules fail each call in turn.
    const Decision free = kind_ == Kind::preemption_bounded ? Decision::order : Decision::fault;
    return follow(count, count, decision == free ? Price::free : Price::flat);
}

}  // namespace lockstep::checker
