#pragma once

#include "peterson_state.hpp"

inline void peterson_lock(PetersonState& state, int me) {
    // TODO
}

inline void peterson_unlock(PetersonState& state, int me) {
    // TODO
}
