// Two idioms that index past an array and do no harm. The compiler's checks cannot tell them from
// mistakes, so they are read from the source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// The members that may be an array of one, or none, which stands for any number of items. It errs
/// towards too many, since a length may be a macro.
std::vector<std::string> extensible_members(std::string_view source);

/// The macros that use one of the names.
std::vector<std::string> macros_using(std::string_view source,
                                      const std::vector<std::string>& names);

/// The lines from each use of one of the names to the end of its statement.
std::vector<int> lines_using(std::string_view source, const std::vector<std::string>& names);

/// The lines that take the address of the start of a row, as `&grid[ROWS][0]` does to end a walk.
std::vector<int> row_address_lines(std::string_view source);

}  // namespace lockstep
