// What the garbage in frames needs of the processor. Each has a file of its own, which also defines
// lockstep___fill_frame: see runner/guest/assembly.hpp.
#pragma once

#include <cstdint>

#include "checker/engine/address_space.hpp"

namespace lockstep::checker {

/// The slow part of lockstep___fill_frame. That fills up to lockstep_quick_frame_bytes by itself,
/// with lockstep_frame_word.
void fill_frame(AddressRange taken, std::uintptr_t frame_pointer);

struct FrameRegisters {
    std::uintptr_t stack_pointer;
    std::uintptr_t frame_pointer;
};

/// A place in the first instruction after `code` that has as an operand the local variable around
/// `address`; failing that, `code`. It goes by the bits of that operand alone.
const void* next_use(const void* code, std::uintptr_t address, FrameRegisters registers);

}  // namespace lockstep::checker
