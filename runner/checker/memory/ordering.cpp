#include "checker/memory/ordering.hpp"

#include <algorithm>

#include "checker/engine/scheduler.hpp"

namespace lockstep::checker {
namespace {

/// Whether the current thread may know of an atomic access that `view` does not cover.
bool knows_more_than(const VectorClock& view) {
    return std::any_of(all_threads().begin(), all_threads().end(), [&](const Thread* thread) {
        const int slot = thread->slot();
        const Epoch known = std::max(me().clock[slot], me().overwritten[slot]);
        return view[slot] < std::min(thread->last_atomic_access, known);
    });
}

}  // namespace

void record_fence(FenceOf owner) {
    settle();
    Fences& all = *fences;
    Thread& thread = me();
    if (this_step.heeded.has(Doubt::fence_order)) {
        const VectorClock& least =
            owner == FenceOf::program ? all.program_view : all.view(all.count);
        heed_fences(knows_more_than(least) ? Use::write : Use::read);
    }
    if (owner == FenceOf::program) all.program_view.join(thread.clock);
    if (all.count + 1 < Fences::remembered) all.views.emplace_back();
    VectorClock& view = all.views[(all.count + 1) % Fences::remembered];
    view = all.views[all.count % Fences::remembered];
    view.join(thread.overwritten);
    thread.clock.set(0, ++all.count);
    release(view);
}

}  // namespace lockstep::checker
