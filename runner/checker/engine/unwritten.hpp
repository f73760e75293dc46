// How a timeline shows memory that still holds what a new block or frame is filled with.
#pragma once

#include <algorithm>
#include <cstddef>

namespace lockstep::checker {

/// As in Microsoft's debug heap: as a pointer it faults, and as a flag it is true.
constexpr unsigned char usual_garbage_byte = 0xCD;

constexpr const char* uninitialised = "uninitialised";

/// A number of one or two bytes may well hold the filling on purpose.
inline bool looks_uninitialised(const void* value, std::size_t size, bool is_truth = false) {
    const auto* const bytes = static_cast<const unsigned char*>(value);
    return (size >= sizeof(int) || is_truth) &&
           std::all_of(bytes, bytes + size,
                       [](unsigned char byte) { return byte == usual_garbage_byte; });
}

}  // namespace lockstep::checker
