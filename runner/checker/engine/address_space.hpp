#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::checker {

// The guest's heap and stacks lie at the same addresses in every process, so that a program which
// orders or hashes pointers gets the same verdict each time.
// The low half of an address in the heap or the program, which is all that a DWORD keeps, is far
// from null.
constexpr std::uintptr_t guest_heap_address = 0x2e00'2000'0000;
constexpr std::uintptr_t guest_stacks_address = 0x2d00'0000'0000;

/// Zeroed memory that costs nothing until it is touched and is never given back. It is placed at
/// `address` if that is not 0. Throws Error if there is none.
std::byte* reserve_memory(std::size_t size, std::uintptr_t address = 0);

inline std::uintptr_t address_of(const volatile void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

struct AddressRange {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;

    [[nodiscard]] bool contains(std::uintptr_t address) const {
        return address - begin < end - begin;
    }
};

}  // namespace lockstep::checker
