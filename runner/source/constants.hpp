// The numbers in a source that may be the size of a hidden array.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lockstep {

/// Integers from 2 to 4,999, rising: literals, and products and shifts of two. Of more than twelve,
/// those that come first in the text.
std::vector<std::int64_t> likely_capacities(std::string_view source);

}  // namespace lockstep
