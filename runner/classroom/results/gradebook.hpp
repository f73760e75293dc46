#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/marks.hpp"
#include "classroom/roster.hpp"

namespace lockstep::classroom {

/// A row a student. One who needs review has an empty score, and the reason.
Csv plain_gradebook(const Assignment& assignment, const std::vector<StudentResult>& results);

struct FilledRoster {
    Csv table;
    std::string column;  ///< the heading that the marks went under
    bool column_is_new = false;
    std::optional<double> scaled_to;  ///< the roster's own maximum, where it is not ours
    std::size_t filled = 0;
    std::vector<std::string> missing;    ///< in the roster, with no submission
    std::vector<std::string> unmatched;  ///< ids of submissions that fit no one row
};

/// The column for the marks: the one headed `wanted` or, if that is empty, the one named after the
/// assignment, or Moodle's "Grade". Empty for a new one. Throws Error if there is doubt.
std::optional<std::size_t> find_mark_column(const Roster& roster, const Assignment& assignment,
                                            const std::string& wanted);

/// Changes no other cell, and none for a student who is missing or needs review. `given_marks`
/// are the instructor's, by row.
FilledRoster fill_roster(const Roster& roster, const std::string& wanted_column,
                         const Assignment& assignment, const std::vector<StudentResult>& results,
                         const std::map<std::size_t, double>& given_marks = {});

}  // namespace lockstep::classroom
