// expect: assertion in "only one thread is inside"
// Dekker's algorithm, but a thread that has stood back raises its flag again with only a release.
#pragma once

#include <thread>

#include "peterson_state.hpp"

inline void peterson_lock(PetersonState& state, int me) {
    state.wants[me].store(1);
    while (state.wants[1 - me].load() != 0) {
        if (state.turn.load() == me) {
            std::this_thread::yield();
            continue;
        }
        state.wants[me].store(0);
        while (state.turn.load() != me) std::this_thread::yield();
        state.wants[me].store(1, std::memory_order_release);
    }
}

inline void peterson_unlock(PetersonState& state, int me) {
    state.turn.store(1 - me);
    state.wants[me].store(0);
}
