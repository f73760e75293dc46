#include "checker/strategies/reduced.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

#include "checker/engine/execution.hpp"
#include "checker/engine/scheduler.hpp"

namespace lockstep::checker {
namespace {

// It keeps memory flat. The rest of a longer run is left at its defaults.
constexpr std::size_t most_nodes = 30'000;

unsigned slot_of(Option option) {
    return option.thread == lull.thread ? 0U : option.thread + 1U;
}

unsigned lowest(Slots slots) {
    return static_cast<unsigned>(__builtin_ctzll(slots));
}

double count_of(Slots slots) {
    return static_cast<double>(std::bitset<most_slots>(slots).count());
}

}  // namespace

Slots Reduced::Offer::beyond(const Offer& other) const {
    Slots threads = 0;
    for (std::size_t move = 0; move < by_move.size(); ++move)
        threads |= by_move[move] & ~other.by_move[move];
    return threads;
}

// ---- From one run to the next

bool Reduced::next() {
    if (!std::exchange(must_start_afresh_, false)) return advance();
    start_afresh();
    return true;
}

void Reduced::start_afresh() {
    constexpr unsigned first_thread = 1;
    answers_.clear();
    sleepers_.clear();
    footprints_used_ = repeated_steps_ = 0;
    nodes_.assign(1, {{{only(first_thread), 0, 0}, only(first_thread)}});
    begin_trying(first_thread);
}

/// Moves on to the next answer of the last step, or to the next thread at the last node.
bool Reduced::advance() {
    for (; !nodes_.empty(); nodes_.pop_back()) {
        Node& node = nodes_.back();
        repeated_steps_ = static_cast<std::uint32_t>(nodes_.size() - 1);
        for (; answers_.size() > node.first_answer; answers_.pop_back()) {
            if (++answers_.back().taken < answers_.back().count) return true;
        }
        node.asleep |= only(node.slot);
        if (const Slots left = node.wanted & ~node.asleep; left != 0) {
            begin_trying(lowest(left));
            return true;
        }
        sleepers_.resize(node.first_sleeper);
        footprints_used_ = node.first_footprint;
    }
    return false;
}

void Reduced::begin_trying(unsigned slot) {
    Node& node = nodes_.back();
    node.slot = slot;
    node.wanted |= only(slot);
    node.tried |= only(slot);
    if (footprints_used_ == footprints_.size()) footprints_.emplace_back();
    footprints_[footprints_used_].clear();
    sleepers_.push_back({slot, footprints_used_++});
}

double Reduced::progress() const {
    double done = 0;
    double share = 1;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
        share /= count_of(node.tried | (node.wanted & ~node.asleep));
        done += share * (count_of(node.tried) - 1);
        const std::size_t end =
            index + 1 < nodes_.size() ? nodes_[index + 1].first_answer : answers_.size();
        for (std::size_t at = node.first_answer; at < end; ++at) {
            share /= answers_[at].count;
            done += share * answers_[at].taken;
        }
    }
    return done + share;
}

// ---- Within a run

void Reduced::begin_run() {
    causality_.rewind();
    answers_given_ = 0;
    is_in_tree_ = true;
    this_step.heeded = heeded_;
}

unsigned Reduced::pick_thread(Place /*place*/, const ThreadChoice& choice) {
    if (!is_in_tree_) return 0;
    if (all_threads().size() >= most_slots || causality_.size() + 1 == most_nodes) {
        misses_nothing_ = false;
        return leave_the_tree(0);
    }
    if (has_woken_in_vain()) return leave_the_tree(abandon);
    Offer offer;
    for (unsigned index = 0; index < choice.count; ++index) {
        const Option option = choice.options[index];
        offer.by_move[static_cast<std::size_t>(option.move)] |= only(slot_of(option));
        if (index < choice.natural) offer.natural |= only(slot_of(option));
    }
    finish_step(offer);
    if (causality_.size() == nodes_.size()) {
        if (!add_node(offer, choice)) return leave_the_tree(abandon);
    } else if (nodes_[causality_.size()].offer.by_move != offer.by_move) {
        has_diverged_ = true;
        return leave_the_tree(abandon);
    }
    return option_of(nodes_[causality_.size()].slot, choice);
}

unsigned Reduced::pick(Place /*place*/, Decision /*decision*/, unsigned count) {
    return is_in_tree_ ? answer(count) : 0;
}

void Reduced::end_run() {
    if (is_in_tree_) {
        // Whatever ends the run ends every thread.
        touch_everything();
        finish_step({});
        has_diverged_ = has_diverged_ || causality_.size() < nodes_.size();
    }
    last_result.work += causality_.take_work();
    misses_nothing_ = misses_nothing_ && !last_result.was_cut;
    must_start_afresh_ = heeded_.add(this_step.raised);
}

unsigned Reduced::leave_the_tree(unsigned option) {
    is_in_tree_ = this_step.is_recorded = false;
    return option;
}

/// Such a step has no races worth following: it is tried again after each use of its lock.
bool Reduced::has_woken_in_vain() {
    if (!this_step.is_futile || heeded_.has(Doubt::futile_wakes) || heeded_.has(Doubt::blocking))
        return false;
    footprints_[sleepers_.back().footprint].add(this_step.footprint);
    return true;
}

/// Takes the footprint of the step that has led to `after`, and plans the runs that it calls for.
void Reduced::finish_step(const Offer& after) {
    Footprint& footprint = this_step.footprint;
    footprint.is_global = footprint.is_global || heeded_.has(Doubt::blocking);
    if (causality_.size() < repeated_steps_) return causality_.repeat(footprint);

    Node& node = nodes_.back();
    const Slots mover = only(node.slot);
    const Slots roused = footprint.roused;
    if (node.offer.any() != mover) footprints_[sleepers_.back().footprint].add(footprint);
    // A move that this step takes away, or changes, would never show as a race.
    node.wanted |= node.offer.beyond(after) | (roused & node.offer.any());
    const bool is_injected = (node.offer.natural & mover) == 0;
    plan_for(causality_.add({node.slot, node.offer.any(), is_injected}, footprint));
    if (node.slot != 0) plan_for_gates((mover | roused) & ~after.by_move[0]);
}

void Reduced::plan_for(const std::vector<Race>& races) {
    for (const Race& race : races) {
        Node& node = nodes_[race.earlier];
        if (race.starters == 0) {
            // Something that no footprint names held the thread up, so any other may free it.
            node.wanted |= node.offer.any();
        } else if (((race.starters | race.bystanders) & (node.wanted | node.asleep)) == 0) {
            node.wanted |= only(lowest(race.starters));
        }
    }
}

/// A thread that has come to a closed gate may never get through in this run.
void Reduced::plan_for_gates(Slots threads) {
    for (; threads != 0; threads &= threads - 1) {
        const unsigned slot = lowest(threads);
        const Thread& thread = *all_threads()[slot - 1];
        if (!*thread.gate) plan_for(causality_.races_at_gate(slot, location_of(thread.gate)));
    }
}

/// False if every way on from here has been tried.
bool Reduced::add_node(const Offer& offer, const ThreadChoice& choice) {
    const Node& parent = nodes_.back();
    const Footprint& taken = causality_.latest_footprint();
    Node node{offer};
    node.first_answer = answers_given_;
    node.first_sleeper = static_cast<std::uint32_t>(sleepers_.size());
    node.first_footprint = footprints_used_;
    const Slots stirred = only(parent.slot) | taken.roused | offer.beyond(parent.offer);
    for (std::uint32_t index = parent.first_sleeper; index < node.first_sleeper; ++index) {
        const Sleeper sleeper = sleepers_[index];
        const Footprint& untaken = footprints_[sleeper.footprint];
        if ((stirred & only(sleeper.slot)) != 0 || (untaken.roused & only(parent.slot)) != 0 ||
            untaken.conflicts_with(taken))
            continue;
        sleepers_.push_back(sleeper);
        node.asleep |= only(sleeper.slot);
    }

    const Option* const end = choice.options + choice.count;
    const Option* const awake = std::find_if(choice.options, end, [&](Option option) {
        return (node.asleep & only(slot_of(option))) == 0;
    });
    if (awake == end) {
        sleepers_.resize(node.first_sleeper);
        return false;
    }
    // With no step that must come, none stands for the rest.
    if ((offer.natural & ~node.asleep) == 0) node.wanted = offer.any();
    nodes_.push_back(node);
    begin_trying(slot_of(*awake));
    return true;
}

unsigned Reduced::option_of(unsigned slot, const ThreadChoice& choice) {
    std::array<unsigned, 3> moves{};
    unsigned count = 0;
    for (unsigned index = 0; index < choice.count; ++index) {
        if (slot_of(choice.options[index]) == slot) moves[count++] = index;
    }
    return moves[count == 1 ? 0 : answer(count)];
}

unsigned Reduced::answer(unsigned count) {
    if (answers_given_ == answers_.size() && causality_.size() + 1 == nodes_.size())
        answers_.push_back({0, count});
    if (answers_given_ < answers_.size() && answers_[answers_given_].count == count)
        return answers_[answers_given_++].taken;
    has_diverged_ = true;
    return leave_the_tree(0);
}

}  // namespace lockstep::checker
