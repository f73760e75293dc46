// How a timeline shows memory that still holds what a new block or frame is filled with.
#pragma once

#include <algorithm>
#include <cstddef>

namespace lockstep::checker {

constexpr const char* uninitialised = "uninitialised";

/// The filling is 0xCD, which a number of one or two bytes may well be on purpose.
inline bool looks_uninitialised(const void* value, std::size_t size, bool is_truth = false) {
    const auto* const bytes = static_cast<const unsigned char*>(value);
    return (size >= sizeof(int) || is_truth) &&
           std::all_of(bytes, bytes + size, [](unsigned char byte) { return byte == 0xCD; });
}

}  // namespace lockstep::checker
