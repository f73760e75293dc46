// For Windows and AArch64, where a frame pointer does not mark the top of its frame.
#pragma once

#include <array>
#include <cstddef>

#include "checker/engine/address_space.hpp"

namespace lockstep::checker {

/// The slow part of frame_size_at().
std::size_t read_frame_size(const void* site);

/// The distance from the stack pointer of the guest's function that is calling from `site` to its
/// caller's.
inline std::size_t frame_size_at(const void* site) {
    struct Known {
        const void* site;
        std::size_t size;
    };
    static std::array<Known, 4093> cache;
    Known& known = cache[address_of(site) % cache.size()];
    if (known.site != site) known = {site, read_frame_size(site)};
    return known.size;
}

}  // namespace lockstep::checker
