// What new heap blocks and stack frames hold before the guest writes to them.
//
// Nothing keeps track of which bytes have been written. A correct program does the same whatever
// they held, so the search varies that: see host/uninitialised.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "checker/engine/address_space.hpp"
#include "checker/engine/inlining.hpp"
#include "checker/engine/unwritten.hpp"

namespace lockstep::checker {

/// Replay tokens hold these numbers.
enum class Garbage : std::uint8_t {
    usual,
    zeros,
    int_ones,   ///< every int is 1
    byte_ones,  ///< every bool is true
    all_bits,
    recycled,  ///< what a freed block of the same size held; otherwise the usual
};
constexpr unsigned garbage_kinds = 6;

constexpr std::uint64_t usual_garbage_word = 0x0101'0101'0101'0101U * usual_garbage_byte;

/// For the runs that follow.
void use_garbage(Garbage garbage);
Garbage garbage_in_use();

/// Fills memory that is starting a new life. `recycled`, if not null, is as many stale bytes.
void fill_with(Garbage garbage, AddressRange range, const std::byte* recycled);

/// Whether fill_block() has any use for the bytes of a freed block.
bool wants_recycled_bytes();
void fill_block(AddressRange block, const std::byte* recycled);

/// Set by a read of a whole value that looks like the usual garbage. That may be a harmless copy,
/// or a coincidence, so it decides only how much the other kinds are tried.
inline bool garbage_was_read = false;

[[gnu::always_inline]] inline void note_read(const void* address, std::size_t size) {
    if (size <= sizeof usual_garbage_word &&
        LOCKSTEP_RARELY(std::memcmp(address, &usual_garbage_word, size) == 0))
        garbage_was_read = true;
}

class GarbageTrial;

/// Null, except while a failure is being traced to its read.
inline GarbageTrial* garbage_trial = nullptr;

void set_garbage_trial(GarbageTrial* trial);

}  // namespace lockstep::checker
