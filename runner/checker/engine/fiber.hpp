// One fiber for each thread of the model, numbered like the threads. A fiber is never unwound:
// starting it again abandons whatever it was doing.
#pragma once

#include <cstdint>

#include "checker/engine/address_space.hpp"

namespace lockstep::checker {

/// The host's own stack, from which schedules are run.
constexpr int home_fiber = -1;

/// Makes the next switch to `fiber` call `entry`, which must not return. Gives its stack.
AddressRange start_fiber(int fiber, void (*entry)());

void switch_fiber(int from, int to);

/// On AArch64: where the chain of frame records of `fiber` begins. Null if it is running.
const void* parked_frame_record(int fiber);

/// The fiber whose stack holds `address`, or home_fiber. The answer is the same throughout an
/// aligned 64 KB, and for the life of the process once that fiber has been started.
int fiber_owning(std::uintptr_t address);

}  // namespace lockstep::checker
