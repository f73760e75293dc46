// The steps of one run, which of them had to come before which, and which could be swapped.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "checker/engine/footprint.hpp"

namespace lockstep::checker {

/// Two conflicting steps that nothing else puts in order: the latest, and an earlier one.
struct Race {
    std::uint32_t earlier;  ///< its index in the run
    /// Running any of these threads in place of `earlier` leads on to the other order.
    Slots starters;
    /// So does running one of these, which merely have a step to take that is no part of the race.
    Slots bystanders;
};

class Causality {
public:
    struct Mover {
        unsigned slot;
        Slots rivals;  ///< every thread that could have moved instead, and itself
        bool is_injected;
    };

    /// Begins a run, whose first steps may be those of the last.
    void rewind();

    /// Adds a step that the last run took at this point too. It leaves `footprint` unspecified.
    void repeat(Footprint& footprint);

    /// Adds a new step in the same way, and gives its races. They last until the next call.
    const std::vector<Race>& add(Mover mover, Footprint& footprint);

    /// The races that a thread which is held up at `gate` would have, if it could get through.
    const std::vector<Race>& races_at_gate(unsigned slot, Location gate);

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] const Footprint& latest_footprint() const { return steps_[size_ - 1].footprint; }
    [[nodiscard]] bool happens_before(std::uint32_t earlier, std::uint32_t later) const;

    /// What finding races has cost since the last call, in the units of RunResult::work.
    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    /// For each slot, how many steps of the run there were up to the last of its that is known.
    using Clock = std::array<std::uint32_t, most_slots>;

    struct Event {
        Mover mover{};
        std::uint32_t previous = 0;  ///< as in a Clock, the same thread's step before
        std::uint32_t ordinal = 0;   ///< how many steps its thread has taken, with this one
        std::uint32_t clock_begin = 0;
        std::uint32_t clock_end = 0;
        Footprint footprint;
    };

    /// A step whose races are being looked for.
    struct Newcomer {
        unsigned slot;
        const Footprint& footprint;
        bool is_held_up;
        Clock past;     ///< every step that it follows
        Clock settled;  ///< those that it cannot overtake, or only by way of a later race
    };

    void find_races(Newcomer& newcomer);
    [[nodiscard]] std::uint32_t own_step_alike(const Newcomer& newcomer) const;
    [[nodiscard]] std::uint32_t ordinal_of(std::uint32_t step) const;
    void consider(Newcomer& newcomer, std::uint32_t earlier);
    [[nodiscard]] bool is_open_without(Location gate, bool is_open_now, std::uint32_t left_out);
    [[nodiscard]] Race race_with(const Newcomer& newcomer, std::uint32_t earlier);
    [[nodiscard]] bool follows_any_since(const Event& step, std::uint32_t first) const;
    void join(Clock& clock, const Event& step) const;

    std::vector<Event> steps_;  ///< those past size_ are kept for their memory
    std::uint32_t size_ = 0;
    std::vector<std::uint32_t> clocks_;
    Clock latest_{};
    unsigned width_ = 0;  ///< one more than the highest slot that has moved
    std::vector<Race> races_;
    std::uint64_t work_ = 0;
};

}  // namespace lockstep::checker
