// Which threads may take the next step, and what happens when none can.
//
// When every thread is blocked there is a *lull*, which ends with a check's wait for that very
// thing or with the clock moving on. It is an option like any other, since a timeout or a spurious
// wake may be injected before it.
#pragma once

#include <array>
#include <cstring>

#include "checker/engine/limits.hpp"
#include "checker/engine/run.hpp"

namespace lockstep::checker {

inline bool is_lull(Option option) {
    return option.thread == lull.thread;
}

class OptionFinder {
public:
    void reset();

    /// The options after a step of `current`. Fails the run if nothing can happen again.
    ThreadChoice find(const Thread& current);

    /// Takes the option of a lull.
    void end_lull();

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
    void drop_wakes_at_closed_gates();
    void pass_time_while_busy();
    /// False if a stuck thread is to run instead.
    bool plan_lull();
    void advance_clock(Time deadline);

    List natural_;
    List injected_;
    List stuck_;
    Thread* observer_ = nullptr;  ///< who is to end the lull
    Time next_deadline_ = never;  ///< or else when it ends
    int spurious_wakes_ = 0;
    int early_timeouts_ = 0;
    unsigned streak_ = 0;       ///< steps by the current thread since another ran
    unsigned stuck_steps_ = 0;  ///< steps since a thread that is not stuck ran
    unsigned next_tick_ = 0;
    std::uint64_t busy_steps_ = 0;  ///< since the clock last moved for a waiter
    std::uint64_t ticks_since_wake_ = 0;
};

}  // namespace lockstep::checker
