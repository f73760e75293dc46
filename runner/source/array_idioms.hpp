// Two idioms that index past an array and do no harm. The compiler's checks cannot tell them from
// mistakes, so they are read from the source.
#pragma once

#include <string_view>
#include <vector>

namespace lockstep {

/// Whether a structure may end in an array of one that stands for any number of items. It errs
/// towards yes, since a length may be a macro.
bool may_extend_arrays(std::string_view source);

/// The lines that take the address of the start of a row, as `&grid[ROWS][0]` does to end a walk.
std::vector<int> row_address_lines(std::string_view source);

}  // namespace lockstep
