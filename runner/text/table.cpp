#include "text/table.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/text.hpp"

namespace lockstep {
namespace {

constexpr int gap = 3;
/// Prose in a column narrower than this is harder to read than a record.
constexpr int narrowest_prose = 16;
/// In a list, a cell wider than this pushes only its own row to the right.
constexpr int widest_aligned = 48;

int longest_word(const Line& cell) {
    const std::string text = replace_all(text_of(cell), "\n", " ");
    int longest = 1;
    for (const std::string_view word : split(text, ' ')) {
        longest = std::max(longest, width_of({{std::string(word)}}));
    }
    return longest;
}

std::optional<std::vector<int>> column_widths(const Table& table, int width) {
    const std::size_t columns = table.right_aligned.size();
    std::vector<int> widths(columns, 1);
    std::vector<int> wanted(columns, 1);
    for (const auto& row : table.rows) {
        for (std::size_t column = 0; column < columns; ++column) {
            const int whole = width_of(row[column]);
            wanted[column] = std::max(wanted[column], whole);
            widths[column] = std::max(
                {widths[column], longest_word(row[column]), std::min(whole, narrowest_prose)});
        }
    }
    int spare = width - std::accumulate(widths.begin(), widths.end(), 0) -
                gap * (static_cast<int>(columns) - 1);
    if (spare < 0) {
        return std::nullopt;
    }
    // Each spare column goes to whichever column would otherwise wrap the most.
    for (; spare > 0 && widths != wanted; --spare) {
        std::size_t neediest = 0;
        for (std::size_t column = 1; column < columns; ++column) {
            if (wanted[column] * widths[neediest] > wanted[neediest] * widths[column]) {
                neediest = column;
            }
        }
        ++widths[neediest];
    }
    return widths;
}

void append_cell(Line& line, const Line& cell, int width, bool right_aligned) {
    const std::string fill(std::max(0, width - width_of(cell)), ' ');
    append(line, right_aligned ? fill : "");
    append(line, cell);
    append(line, right_aligned ? "" : fill);
}

std::vector<Line> lay_out_row(const Table& table, const std::vector<Line>& row,
                              const std::vector<int>& widths) {
    std::vector<std::vector<Line>> cells;
    std::size_t height = 1;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        cells.push_back(wrap(row[column], widths[column]));
        height = std::max(height, cells.back().size());
    }
    std::vector<Line> lines(height);
    for (std::size_t column = 0; column < widths.size(); ++column) {
        cells[column].resize(height);
        for (std::size_t i = 0; i < height; ++i) {
            append(lines[i], column > 0 ? " │ " : "", Ink::dim);
            append_cell(lines[i], cells[column][i], widths[column], table.right_aligned[column]);
        }
    }
    return lines;
}

std::vector<Line> as_columns(const Table& table, const std::vector<int>& widths) {
    Line rule;
    for (const int width : widths) {
        append(rule, (rule.empty() ? "" : "─┼─") + repeated("─", width), Ink::dim);
    }
    std::vector<std::vector<Line>> rows;
    bool any_wraps = false;
    for (const auto& row : table.rows) {
        rows.push_back(lay_out_row(table, row, widths));
        any_wraps = any_wraps || rows.back().size() > 1;
    }
    std::vector<Line> lines;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i == 1 || (i > 1 && any_wraps)) {
            lines.push_back(rule);
        }
        lines.insert(lines.end(), rows[i].begin(), rows[i].end());
    }
    return lines;
}

std::vector<Line> as_records(const Table& table, int width) {
    const std::vector<Line>& header = table.rows.front();
    std::vector<Line> lines;
    for (std::size_t row = 1; row < table.rows.size(); ++row) {
        if (row > 1) {
            lines.emplace_back();
        }
        for (std::size_t column = 0; column < header.size(); ++column) {
            Line field;
            append(field, header[column].empty() ? "" : text_of(header[column]) + ": ",
                   column == 0 ? Ink::bold : Ink::dim);
            append(field, table.rows[row][column]);
            append(lines,
                   prefixed(wrap(field, width - 4), {{column == 0 ? "" : "  "}}, {{"    "}}));
        }
    }
    return lines;
}

}  // namespace

std::vector<Line> lay_out_table(const Table& table, int width) {
    const auto widths = column_widths(table, width);
    return widths ? as_columns(table, *widths) : as_records(table, width);
}

std::vector<Line> lay_out_list(const Table& table, int width) {
    std::vector<int> widths(table.right_aligned.size());
    for (const std::vector<Line>& row : table.rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            const int wanted = width_of(row[column]);
            if (wanted <= widest_aligned) widths[column] = std::max(widths[column], wanted);
        }
    }
    std::vector<Line> lines;
    for (const std::vector<Line>& row : table.rows) {
        Line left;
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            append_cell(left, row[column], widths[column], table.right_aligned[column]);
            append(left, "  ");
        }
        const int indent = width_of(left);
        append(lines, prefixed(wrap(row.back(), std::max(width - indent, narrowest_prose)), left,
                               padded({}, indent)));
    }
    return lines;
}

}  // namespace lockstep
