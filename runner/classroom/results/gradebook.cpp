#include "classroom/results/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/intake/download_names.hpp"

namespace lockstep::classroom {
namespace {

std::string mark_cell(std::optional<double> mark) {
    return mark ? format_mark(*mark) : "";
}

/// Without Canvas's " (123)" or Blackboard's " [Total Pts: 100 Score] |123".
std::string_view bare_heading(std::string_view heading) {
    heading = trim(heading.substr(0, std::min(heading.find(" ["), heading.find(" |"))));
    const std::size_t open = heading.rfind(" (");
    const bool has_id = open != std::string_view::npos && ends_with(heading, ")") &&
                        intake::is_digits(heading.substr(open + 2, heading.size() - open - 3));
    return has_id ? heading.substr(0, open) : heading;
}

std::vector<std::size_t> columns_headed(const Roster& roster, std::string_view name) {
    std::vector<std::size_t> exact;
    std::vector<std::size_t> alike;
    for (std::size_t column = 0; column < roster.table.rows[roster.header].size(); ++column) {
        const std::string_view heading = cell_at(roster, roster.header, column);
        if (heading == name) {
            exact.push_back(column);
        } else if (!heading.empty() && fold_name(bare_heading(heading)) == fold_name(name)) {
            alike.push_back(column);
        }
    }
    return exact.empty() ? alike : exact;
}

/// The number that `text` begins with. Its last point or comma is the decimal one, and any other,
/// like a space or an apostrophe, only groups digits.
std::optional<double> positive_number(std::string_view text) {
    constexpr double largest = 1e9;
    std::string number = replace_all(text, ",", ".");
    for (const char* grouping : {" ", "\u00A0", "\u202F", "'", "\u2019"}) {
        number = replace_all(number, grouping, "");
    }
    number.resize(std::min(number.size(), number.find_first_not_of("0123456789.")));
    while (number.find('.') != number.rfind('.')) {
        number.erase(number.find('.'), 1);
    }
    const double value = std::strtod(number.c_str(), nullptr);
    return value > 0 && value < largest ? std::optional(value) : std::nullopt;
}

/// What the column is marked out of, as Blackboard, Canvas or Moodle states it.
std::optional<double> stated_maximum(const Roster& roster, std::size_t column) {
    constexpr std::string_view total_points = "[Total Pts:";
    const std::string_view heading = cell_at(roster, roster.header, column);
    if (const std::size_t at = heading.find(total_points); at != std::string_view::npos) {
        return positive_number(replace_all(heading.substr(at + total_points.size()), "up to", ""));
    }
    if (const auto row = roster.points_row) {
        return positive_number(cell_at(roster, *row, column));
    }
    const auto maximum = columns_headed(roster, "Maximum Grade");
    if (maximum.size() != 1) {
        return std::nullopt;
    }
    for (const std::size_t row : roster.student_rows) {
        if (const auto stated = positive_number(cell_at(roster, row, maximum.front()))) {
            return stated;
        }
    }
    return std::nullopt;
}

/// As the table's own numbers do or, if it has none, as is usual where semicolons separate.
bool uses_decimal_comma(const Csv& table) {
    for (const CsvRow& row : table.rows) {
        for (const std::string& cell : row) {
            const std::string_view text = trim(cell);
            const std::size_t point = text.find_first_of(".,");
            if (point != std::string_view::npos && text.size() - point <= 3 &&
                intake::is_digits(text.substr(0, point)) &&
                intake::is_digits(text.substr(point + 1))) {
                return text[point] == ',';
            }
        }
    }
    return table.separator == ';';
}

/// Adds a column to the right of every row from the header down, and returns it.
std::size_t add_column(const Roster& roster, const Assignment& assignment, Csv& table) {
    std::size_t column = 0;
    for (std::size_t row = roster.header; row < table.rows.size(); ++row) {
        column = std::max(column, table.rows[row].size());
    }
    for (std::size_t row = roster.header; row < table.rows.size(); ++row) {
        if (table.rows[row] != CsvRow(1)) {
            table.rows[row].resize(column + 1);
        }
    }
    table.rows[roster.header][column] = assignment.title;
    if (const auto row = roster.points_row) {
        table.rows[*row][column] = format_mark(assignment.max_score());
    }
    return column;
}

std::vector<intake::Student> students_of(const std::vector<StudentResult>& results) {
    std::vector<intake::Student> students(results.size());
    std::transform(results.begin(), results.end(), students.begin(),
                   [](const StudentResult& result) { return result.student; });
    return students;
}

}  // namespace

Csv plain_gradebook(const Assignment& assignment, const std::vector<StudentResult>& results) {
    const std::size_t task_columns = assignment.is_file ? assignment.tasks.size() : 0;
    Csv table;
    CsvRow& header = table.rows.emplace_back(CsvRow{"id", "name", "verdict", "score", "max_score"});
    for (std::size_t task = 0; task < task_columns; ++task) {
        header.push_back(assignment.tasks[task].exercise);
    }
    header.insert(header.end(), {"late", "review"});
    for (const StudentResult& result : results) {
        CsvRow row{result.student.id, result.student.name,
                   std::string(to_string(verdict_of(result))),
                   mark_cell(mark_of(assignment, result)), format_mark(assignment.max_score())};
        for (std::size_t task = 0; task < task_columns; ++task) {
            row.push_back(mark_cell(mark_of(assignment.tasks[task], result.tasks[task].report)));
        }
        row.insert(row.end(),
                   {result.student.late ? "yes" : "", review_reason(assignment, result)});
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::optional<std::size_t> find_mark_column(const Roster& roster, const Assignment& assignment,
                                            const std::string& wanted) {
    std::vector<std::string> names{wanted};
    if (wanted.empty()) {
        names = {assignment.title, assignment.id};
        if (!columns_headed(roster, "Maximum Grade").empty()) {
            names.emplace_back("Grade");
        }
    }
    for (const std::string& name : names) {
        const std::vector<std::size_t> found = columns_headed(roster, name);
        if (found.size() > 1) {
            throw Error(
                fmt::format("the roster has several columns called \"{}\"; give the whole "
                            "heading of one with --column",
                            name));
        }
        if (found.size() == 1) {
            return found.front();
        }
    }
    if (!wanted.empty()) {
        const auto meant = nearest(wanted, roster.table.rows[roster.header]);
        throw Error(fmt::format("the roster has no column \"{}\"{}", wanted,
                                meant ? "; did you mean \"" + *meant + "\"?" : ""));
    }
    return std::nullopt;
}

FilledRoster fill_roster(const Roster& roster, const std::string& wanted_column,
                         const Assignment& assignment, const std::vector<StudentResult>& results) {
    FilledRoster filled;
    filled.table = roster.table;
    const auto existing = find_mark_column(roster, assignment, wanted_column);
    const std::size_t column = existing ? *existing : add_column(roster, assignment, filled.table);
    filled.column = trim(filled.table.rows[roster.header][column]);
    filled.column_is_new = !existing;
    const double ours = round_mark(assignment.max_score());
    const double theirs = existing ? stated_maximum(roster, column).value_or(ours) : ours;
    if (theirs != ours) {
        filled.scaled_to = theirs;
    }

    const char* decimal_point = uses_decimal_comma(roster.table) ? "," : ".";
    const auto rows = match_students(roster, students_of(results));
    for (std::size_t at = 0; at < results.size(); ++at) {
        const auto row = rows[at];
        if (!row) {
            filled.unmatched.push_back(results[at].student.id);
        } else if (const auto mark = mark_of(assignment, results[at])) {
            CsvRow& cells = filled.table.rows[*row];
            cells.resize(std::max(cells.size(), column + 1));
            cells[column] = replace_all(format_mark(*mark * theirs / ours), ".", decimal_point);
            ++filled.filled;
        }
    }
    const std::set<std::optional<std::size_t>> matched(rows.begin(), rows.end());
    for (const std::size_t row : roster.student_rows) {
        if (matched.count(row) == 0) {
            filled.missing.push_back(describe_row(roster, row));
        }
    }
    return filled;
}

}  // namespace lockstep::classroom
