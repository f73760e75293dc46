#pragma once

#include <string_view>
#include <vector>

#include "text/styled.hpp"

namespace lockstep {

/// The hunks of a unified diff from `before` to `after`; none if their lines are the same.
std::vector<Line> unified_diff(std::string_view before, std::string_view after);

}  // namespace lockstep
