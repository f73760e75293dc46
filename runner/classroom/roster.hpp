// An instructor's own exported gradebook, and how students are found in it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "classroom/intake/class_list.hpp"
#include "text/csv.hpp"

namespace lockstep::classroom {

struct Roster {
    Csv table;
    std::size_t header = 0;                   ///< the row that names the columns
    std::optional<std::size_t> points_row;    ///< Canvas's "Points Possible"
    std::vector<std::size_t> student_rows;    ///< not titles or blanks
    std::vector<std::size_t> key_columns;     ///< ids, logins and emails
    std::vector<std::size_t> name_columns;    ///< a whole name, or its parts
    std::optional<std::size_t> group_column;  ///< each student's team
};

/// Throws Error, with a message about "it", if no column says who the students are.
Roster parse_roster(std::string_view bytes, const std::string& encoding = "");
Roster load_roster(const std::filesystem::path& file, const std::string& encoding = "");

/// For each student, a row of the roster's table, unless none or several would fit.
std::vector<std::optional<std::size_t>> match_students(
    const Roster& roster, const std::vector<intake::Student>& students);

/// The same, but where Moodle named the work after a team, the rows of all its members.
std::vector<std::vector<std::size_t>> match_students_and_teams(
    const Roster& roster, const std::vector<intake::Student>& students);

/// The trimmed cell; empty if the row is too short to have it.
std::string_view cell_at(const Roster& roster, std::size_t row, std::size_t column);

/// The name and first id in a row, for messages.
std::string describe_row(const Roster& roster, std::size_t row);

/// An id as a spreadsheet may have left it, made comparable.
std::string plain_key(std::string_view key);

/// Letters and digits alone, in lower case and without Latin accents: for comparing names.
std::string fold_name(std::string_view text);

}  // namespace lockstep::classroom
