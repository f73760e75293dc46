// Numbers as spreadsheets write them, in any country.
#pragma once

#include <optional>
#include <string_view>

#include "text/csv.hpp"

namespace lockstep::classroom {

/// As the table's own numbers have it or, if none shows it, as is usual with its separator.
char decimal_mark(const Csv& table);

/// The number that is all of `text`, a cell of `table`; empty if it is none. Throws Error for one
/// such as 1,000 if nothing in the table tells a thousand from one.
std::optional<double> read_number(std::string_view text, const Csv& table);

}  // namespace lockstep::classroom
