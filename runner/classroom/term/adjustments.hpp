// The instructor's own word on a mark: a score, an extension, a note.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "classroom/assignment.hpp"

namespace lockstep::classroom {

struct Adjustment {
    std::string id;        ///< whatever the instructor calls the student
    std::string exercise;  ///< empty for the whole assignment
    std::optional<double> score;
    std::string due;  ///< as to_string(Moment) gives it
    std::string note;
    bool from_shard = false;  ///< so the next merge takes it from the shards again
};

struct AdjustmentFile {
    std::vector<Adjustment> rows;
    std::set<std::string> columns;
};

/// Throws Error, naming the row, for a cell that is wrong or could be read in two ways. The
/// assignment has its weights.
AdjustmentFile parse_adjustments(std::string_view bytes, const Assignment& assignment,
                                 const std::string& encoding = "");

/// Each cell replaces what was said before of that student and exercise, and an empty one withdraws
/// it. What the file has no row or column for stays.
void amend(std::vector<Adjustment>& adjustments, const AdjustmentFile& file);

/// "ann: mark 7; due 2026-03-04 23:59:59; ill", or from the colon on without `with_id`.
std::string describe(const Adjustment& adjustment, bool with_id = true);

}  // namespace lockstep::classroom
