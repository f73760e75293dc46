// Telling a spin from progress.
//
// A thread that comes back to the same step while nothing shared has changed is spinning. After a
// few rounds its steps stop being choices, so that a bounded spin reaches its slow path without
// swamping the search. A spin is *stuck* once the thread's stack repeats, which shows that it will
// never end by itself, or once it has used up its rounds. A stuck thread runs only if no other can.
// Since bounded spins go wrong in their last round, some schedules also let others run just then.
#pragma once

#include "checker/engine/run.hpp"

namespace lockstep::checker {

constexpr std::uint32_t rounds_with_choices = 3;

/// The slow part of count_visit().
std::uint32_t count_repeat(Thread& thread, std::uint64_t key);

/// Counts a step of `thread` on `object`, and says how often it has taken that step in this spin.
inline std::uint32_t count_visit(Thread& thread, const void* object) {
    SpinState& spin = thread.spin;
    std::uint64_t key = address_of(thread.site) * 31 + address_of(object);
    key = key * 31 + thread.call_stack_pointer;
    if (!thread.frames.empty()) key = key * 31 + address_of(thread.frames.back().caller);
    if (spin.effects == run.effects) return count_repeat(thread, key);
    spin.effects = run.effects;
    spin.rounds = spin.site_count = 1;
    spin.break_at = 0;
    spin.stuck = spin.is_polling = false;
    spin.sites[0] = {key, 0, 1};
    return 1;
}

/// The most rounds that the spin at `site` has been seen to take without being stuck, in any run.
std::uint32_t& known_rounds(const void* site);

/// For a thread that has learnt something, or has moved on to another call.
inline void end_spin(Thread& thread) {
    thread.spin.effects = ~std::uint64_t{0};
}

inline std::uint32_t spin_rounds(const Thread& thread) {
    return thread.spin.effects == run.effects ? thread.spin.rounds : 0;
}

inline bool is_spinning(const Thread& thread) {
    return spin_rounds(thread) > rounds_with_choices;
}

inline bool is_stuck(const Thread& thread) {
    return thread.spin.stuck && thread.spin.effects == run.effects;
}

/// Whether it has spun for so long that this is a livelock. A program that neither sleeps nor
/// repeats itself may only be in a long loop, such as one that times a lock.
bool has_spun_in_vain(const Thread& thread);

/// A hash of the guest's live frames. Guests keep nothing in callee-saved registers.
std::uint64_t hash_frames(const Thread& thread);

/// Tells an endless loop that takes no steps from a long computation: only the first repeats
/// itself.
class LoopWatch {
public:
    void sample(const Thread& thread, const void* site);
    [[nodiscard]] bool has_repeated() const { return repeated_ && effects_ == run.effects; }

private:
    std::uint64_t effects_ = ~std::uint64_t{0};
    std::uint64_t samples_ = 0;
    std::uint64_t kept_ = 0;
    bool repeated_ = false;
};

}  // namespace lockstep::checker
