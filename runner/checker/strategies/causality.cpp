#include "checker/strategies/causality.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::checker {

void Causality::rewind() {
    std::fill_n(latest_.begin(), width_, 0);
    size_ = width_ = 0;
}

void Causality::repeat(Footprint& footprint) {
    // A check's own objects may have moved since the last run, so the new footprint is kept.
    Event& step = steps_[size_];
    std::swap(step.footprint, footprint);
    latest_[step.mover.slot] = ++size_;
    width_ = std::max(width_, step.mover.slot + 1);
}

const std::vector<Race>& Causality::add(Mover mover, Footprint& footprint) {
    width_ = std::max(width_, mover.slot + 1);
    Newcomer newcomer{mover.slot, footprint, false, {}, {}};
    if (mover.slot == 0) {
        // A lull comes only when everything else has happened.
        races_.clear();
        newcomer.past = latest_;
    } else {
        find_races(newcomer);
    }
    newcomer.past[mover.slot] = size_ + 1;

    if (size_ == steps_.size()) steps_.emplace_back();
    Event& step = steps_[size_];
    step.mover = mover;
    step.previous = latest_[mover.slot];
    step.ordinal = ordinal_of(step.previous) + 1;
    step.clock_begin = size_ == 0 ? 0 : steps_[size_ - 1].clock_end;
    step.clock_end = step.clock_begin + width_;
    clocks_.resize(step.clock_begin);
    clocks_.insert(clocks_.end(), newcomer.past.begin(), newcomer.past.begin() + width_);
    repeat(footprint);
    return races_;
}

const std::vector<Race>& Causality::races_at_gate(unsigned slot, Location gate) {
    static Footprint passing;
    passing.clear();
    passing.add({gate, Use::passes});
    Newcomer newcomer{slot, passing, true, {}, {}};
    find_races(newcomer);
    return races_;
}

bool Causality::happens_before(std::uint32_t earlier, std::uint32_t later) const {
    const Event& step = steps_[later];
    const std::uint32_t entry = step.clock_begin + steps_[earlier].mover.slot;
    return entry < step.clock_end && clocks_[entry] > earlier;
}

/// Goes back through the steps that the newcomer is not yet known to follow, the latest first.
void Causality::find_races(Newcomer& newcomer) {
    races_.clear();
    if (latest_[newcomer.slot] != 0) join(newcomer.past, steps_[latest_[newcomer.slot] - 1]);
    newcomer.settled = newcomer.past;
    Clock unseen = latest_;
    const std::uint32_t alike = own_step_alike(newcomer);
    for (;;) {
        std::uint32_t next = 0;
        for (unsigned slot = 0; slot < width_; ++slot) {
            if (unseen[slot] > newcomer.settled[slot]) next = std::max(next, unseen[slot]);
        }
        if (next <= alike) break;
        const Event& step = steps_[next - 1];
        unseen[step.mover.slot] = step.previous;
        ++work_;
        consider(newcomer, next - 1);
    }
    // The rest still count, so that a spinner's long runs use up the budget.
    for (unsigned slot = 0; slot < width_; ++slot) {
        if (unseen[slot] > newcomer.settled[slot])
            work_ += ordinal_of(unseen[slot]) - ordinal_of(newcomer.settled[slot]);
    }
}

/// A recent step of the same thread with the same footprint, as in a Clock, or else 0. It follows
/// every earlier step that conflicts with the newcomer, so a spinner need look no further back.
std::uint32_t Causality::own_step_alike(const Newcomer& newcomer) const {
    constexpr int longest_spin = 4;
    std::uint32_t own = latest_[newcomer.slot];
    for (int back = 0; back < longest_spin && own != 0; ++back, own = steps_[own - 1].previous) {
        if (steps_[own - 1].footprint.uses_the_same_as(newcomer.footprint)) return own;
    }
    return 0;
}

std::uint32_t Causality::ordinal_of(std::uint32_t step) const {
    return step == 0 ? 0 : steps_[step - 1].ordinal;
}

void Causality::consider(Newcomer& newcomer, std::uint32_t earlier) {
    const Event& step = steps_[earlier];
    if ((step.footprint.roused & only(newcomer.slot)) != 0) {
        join(newcomer.past, step);
        join(newcomer.settled, step);
        return;
    }
    if (!step.footprint.conflicts_with(newcomer.footprint)) return;
    // Nothing can overtake the unlock that let it in, but it can overtake the lock before that.
    const std::vector<Contact>& contacts = newcomer.footprint.contacts();
    const bool would_be_shut_out = std::any_of(contacts.begin(), contacts.end(), [&](Contact each) {
        return each.use == Use::passes &&
               !is_open_without(each.location, !newcomer.is_held_up, earlier);
    });
    if (!would_be_shut_out) {
        races_.push_back(race_with(newcomer, earlier));
        if (races_.back().starters != 0) join(newcomer.settled, step);
    }
    join(newcomer.past, step);
}

/// How a gate would stand had neither `left_out` nor any step that follows from it been taken.
bool Causality::is_open_without(Location gate, bool is_open_now, std::uint32_t left_out) {
    bool is_open = is_open_now;
    work_ += (size_ - left_out) / 4;
    for (std::uint32_t index = size_; index-- > left_out;) {
        const Footprint& footprint = steps_[index].footprint;
        if (!footprint.may_change(gate)) continue;
        const std::vector<Contact>& contacts = footprint.contacts();
        const auto first = std::find_if(contacts.begin(), contacts.end(), [gate](Contact each) {
            return each.location == gate && each.use >= Use::opens;
        });
        if (first == contacts.end()) continue;
        // The changes of one gate follow one another, so all that remain are earlier than this.
        if (!happens_before(left_out, index)) break;
        is_open = first->use == Use::closes;
    }
    return is_open;
}

/// The other order is reached by taking the later steps that do not follow from `earlier`, and then
/// the newcomer. This finds the threads that such a run can begin with.
Race Causality::race_with(const Newcomer& newcomer, std::uint32_t earlier) {
    Race race{earlier, 0, 0};
    Slots seen = only(steps_[earlier].mover.slot);
    work_ += (size_ - earlier) / 4;
    for (std::uint32_t index = earlier + 1; index < size_; ++index) {
        const Event& step = steps_[index];
        const Slots thread = only(step.mover.slot);
        if ((std::exchange(seen, seen | thread) & thread) != 0 || follows_any_since(step, earlier))
            continue;
        if (newcomer.past[step.mover.slot] > index) {
            race.starters |= thread;
        } else if (!step.mover.is_injected) {
            // An injection need never happen, so the runs that begin with it stand for no others.
            race.bystanders |= thread;
        }
    }
    if (race.starters == 0) race.starters = only(newcomer.slot);
    race.starters &= steps_[earlier].mover.rivals;
    return race;
}

bool Causality::follows_any_since(const Event& step, std::uint32_t first) const {
    for (std::uint32_t slot = 0; slot < step.clock_end - step.clock_begin; ++slot) {
        if (slot != step.mover.slot && clocks_[step.clock_begin + slot] > first) return true;
    }
    return false;
}

void Causality::join(Clock& clock, const Event& step) const {
    for (std::uint32_t slot = 0; slot < step.clock_end - step.clock_begin; ++slot)
        clock[slot] = std::max(clock[slot], clocks_[step.clock_begin + slot]);
}

}  // namespace lockstep::checker
