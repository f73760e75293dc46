// Which threads may take the next step, and what happens when none can.
#pragma once

#include <array>
#include <cstring>

#include "checker/engine/limits.hpp"
#include "checker/engine/run.hpp"

namespace lockstep::checker {

class OptionFinder {
public:
    void reset();

    /// The options after a step of `current`. Moves the clock if every thread is waiting for it,
    /// and fails the run if nothing can happen again.
    ThreadChoice find(const Thread& current);

    /// To be told the option that was taken.
    void took(const Thread& current, const Thread& next, Option option, bool injected);

    /// Counts as many steps, so that a long stretch without any gives others their turn.
    void count_long_stretch();

    /// Whether the only steps for a long while were timeouts and their effects.
    [[nodiscard]] bool only_time_is_passing() const;

    void note_wake() { ticks_since_wake_ = 0; }

private:
    struct List {
        static constexpr unsigned spare = 2;

        std::array<Option, std::size_t{3} * limits::threads + spare> options;
        unsigned size = 0;

        void add(const Thread& thread, Move move) { options[size++] = option_for(thread, move); }
        void append(const List& more);
    };

    static Option option_for(const Thread& thread, Move move) {
        // In one store: a load of the whole would have to wait for stores of its two halves.
        const int word = thread.id | (static_cast<int>(move) << 16);
        Option option;
        std::memcpy(&option, &word, sizeof option);
        return option;
    }

    void collect(const Thread& current);
    void collect_unusual(const Thread& thread);
    void pass_time_while_busy();
    /// True if a stuck thread is to run; false if the options are to be collected again.
    bool resolve_idleness();
    void advance_clock(Time deadline);

    List natural_;
    List injected_;
    List stuck_;
    int spurious_wakes_ = 0;
    int early_timeouts_ = 0;
    unsigned streak_ = 0;       ///< steps by the current thread since another ran
    unsigned stuck_steps_ = 0;  ///< steps since a thread that is not stuck ran
    unsigned next_tick_ = 0;
    std::uint64_t busy_steps_ = 0;  ///< since the clock last moved for a waiter
    std::uint64_t ticks_since_wake_ = 0;
};

}  // namespace lockstep::checker
