#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace lockstep {

/// An index into each of two lists; at least one is there.
struct AlignedRow {
    std::optional<std::size_t> left;
    std::optional<std::size_t> right;
};

/// Every item of both lists, in order, with as many equal ones as possible in one row. Between
/// those, the unequal ones share rows too.
std::vector<AlignedRow> align(const std::vector<std::string_view>& left,
                              const std::vector<std::string_view>& right);

}  // namespace lockstep
