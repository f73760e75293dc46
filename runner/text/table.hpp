#pragma once

#include <vector>

#include "text/styled.hpp"

namespace lockstep {

struct Table {
    std::vector<std::vector<Line>> rows;  ///< the header first; all of one length
    std::vector<bool> right_aligned;      ///< for each column
};

/// Columns whose cells wrap. Where even their longest words do not fit side by side, each row
/// becomes a record with a line for each column.
std::vector<Line> lay_out_table(const Table& table, int width);

inline constexpr int unlimited_width = 1 << 20;

/// The same cells as a list: no header and no rules, and only the last column wraps. A row of one
/// cell is a heading, and runs across them all.
std::vector<Line> lay_out_list(const Table& table, int width);

}  // namespace lockstep
