// Happens-before, and the weaker order that fences give.
//
// Full fences are numbered as they run, and slot 0 of a clock holds the latest that its owner
// follows. A fence stops loads from reading stores older than those before it, but it orders no
// plain access: that takes a release and an acquire.
//
// Every Win32 lock, signal and wait is a fence, so if fences conflicted, nothing would commute. A
// search in which no fence ever keeps a load from a store has seen all that could happen with no
// fences at all, so footprints leave them out until one does. From then on, a fence that makes some
// atomic access known conflicts with every other fence.
#pragma once

#include "checker/engine/run.hpp"

namespace lockstep::checker {

/// Starts a new epoch, after the current thread has shared what it knows.
inline void tick() {
    Thread& thread = me();
    thread.now = {thread.slot(), thread.epoch() + 1};
    thread.clock.set(thread.slot(), thread.epoch());
}

inline void acquire(const VectorClock& released) {
    me().clock.join(released);
}

inline void release(VectorClock& into) {
    into.join(me().clock);
    tick();
}

struct Fences {
    static constexpr Epoch remembered = 256;

    Epoch count = 0;
    RunVector<VectorClock> views{1};  ///< all that came before each of the latest fences
    /// The same for the program's own fences, which alone bind a sequentially consistent load.
    VectorClock program_view;

    /// An older fence than is remembered gives a later one's view, which only hides stale reads.
    [[nodiscard]] const VectorClock& view(Epoch fence) const {
        return views[std::max(fence, count - remembered + 1) % remembered];
    }
};

/// Exists once the run has used an atomic variable; until then fences have nothing to order.
inline PerRun<Fences> fences;

inline void heed_fences(Use use) {
    if (this_step.heeded.has(Doubt::fence_order)) touch(Shared::fences, use);
}

/// Beside the program's own, a check has one wherever it calls the program or is returned to.
enum class FenceOf { program, check };

[[gnu::noinline]] void record_fence(FenceOf owner);

/// Makes every store that came before any earlier fence visible to the current thread.
inline void visibility_fence(FenceOf owner = FenceOf::program) {
    if (fences.exists()) return record_fence(owner);
    heed_fences(Use::read);
}

}  // namespace lockstep::checker
