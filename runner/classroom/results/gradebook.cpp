#include "classroom/results/gradebook.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/numbers.hpp"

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
                        is_digits(heading.substr(open + 2, heading.size() - open - 3));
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

/// The number that `text` begins with.
std::optional<double> positive_number(std::string_view text, const Roster& roster) {
    constexpr double largest = 1e9;
    const auto* const end = std::find_if(text.begin(), text.end(), [](unsigned char letter) {
        return (std::isalpha(letter) != 0 && std::tolower(letter) != 'e') || letter == ']';
    });
    try {
        const double value =
            read_number(text.substr(0, end - text.begin()), roster.table).value_or(0);
        return value > 0 && value < largest ? std::optional(value) : std::nullopt;
    } catch (const Error& error) {
        throw Error(std::string("in the roster, the maximum ") + error.what());
    }
}

/// What the column is marked out of, as Blackboard, Canvas or Moodle states it.
std::optional<double> stated_maximum(const Roster& roster, std::size_t column) {
    constexpr std::string_view total_points = "[Total Pts:";
    const std::string_view heading = cell_at(roster, roster.header, column);
    if (const std::size_t at = heading.find(total_points); at != std::string_view::npos) {
        return positive_number(replace_all(heading.substr(at + total_points.size()), "up to", ""),
                               roster);
    }
    if (const auto row = roster.points_row) {
        return positive_number(cell_at(roster, *row, column), roster);
    }
    const auto maximum = columns_headed(roster, "Maximum Grade");
    if (maximum.size() != 1) {
        return std::nullopt;
    }
    for (const std::size_t row : roster.student_rows) {
        if (const auto stated = positive_number(cell_at(roster, row, maximum.front()), roster)) {
            return stated;
        }
    }
    return std::nullopt;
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

}  // namespace

Csv plain_gradebook(const Assignment& assignment, const std::vector<StudentResult>& results) {
    const std::size_t task_columns = assignment.is_file ? assignment.tasks.size() : 0;
    Csv table;
    CsvRow& header = table.rows.emplace_back(CsvRow{"id", "name", "verdict", "score", "max_score"});
    for (std::size_t task = 0; task < task_columns; ++task) {
        header.push_back(assignment.tasks[task].exercise);
    }
    header.insert(header.end(), {"late", "review"});
    const bool any_adjusted =
        std::any_of(results.begin(), results.end(), [&](const StudentResult& result) {
            return !describe_adjustments(assignment, result).empty();
        });
    if (any_adjusted) header.insert(header.end(), {"automatic_score", "adjustments"});
    for (const StudentResult& result : results) {
        CsvRow row{result.student.id, result.student.name,
                   std::string(to_string(verdict_of(result))),
                   mark_cell(mark_of(assignment, result)), format_mark(assignment.max_score())};
        for (std::size_t task = 0; task < task_columns; ++task) {
            row.push_back(mark_cell(mark_of(assignment, result, task)));
        }
        row.insert(row.end(),
                   {result.student.late ? "yes" : "", review_reason(assignment, result)});
        if (any_adjusted) {
            row.push_back(mark_cell(automatic_mark(assignment, result)));
            row.push_back(
                fmt::format("{}", fmt::join(describe_adjustments(assignment, result), "; ")));
        }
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
        throw Error(fmt::format("the roster has no column \"{}\"{}", wanted,
                                did_you_mean(wanted, roster.table.rows[roster.header])));
    }
    return std::nullopt;
}

FilledRoster fill_roster(const Roster& roster, const std::string& wanted_column,
                         const Assignment& assignment, const std::vector<StudentResult>& results,
                         const std::map<std::size_t, double>& given_marks) {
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

    std::map<std::size_t, std::optional<double>> marks;
    const auto rows = match_students_and_teams(roster, mapped(results, &StudentResult::student));
    for (std::size_t at = 0; at < results.size(); ++at) {
        if (rows[at].empty()) filled.unmatched.push_back(results[at].student.id);
        for (const std::size_t row : rows[at]) marks[row] = mark_of(assignment, results[at]);
    }
    for (const auto& [row, mark] : given_marks) marks[row] = mark;

    const std::string decimal_point(1, decimal_mark(roster.table));
    for (const std::size_t row : roster.student_rows) {
        if (marks.count(row) == 0) {
            filled.missing.push_back(describe_row(roster, row));
        } else if (const auto mark = marks[row]) {
            CsvRow& cells = filled.table.rows[row];
            cells.resize(std::max(cells.size(), column + 1));
            cells[column] = replace_all(format_mark(*mark * theirs / ours), ".", decimal_point);
            ++filled.filled;
        }
    }
    return filled;
}

}  // namespace lockstep::classroom
