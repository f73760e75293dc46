// The files that `grade` and `merge` leave for the instructor.
#pragma once

#include <optional>
#include <string>

#include "base/json.hpp"
#include "classroom/results/class_summary.hpp"

namespace lockstep::classroom {

/// Writes results.json, gradebook.csv, junit.xml, class.html and feedback/ beside the records.
/// With a roster, gradebook.csv is that roster filled in, and scores.csv is the plain one.
ClassSummary write_class_folder(const ResultStore& store, const ClassRun& run,
                                const std::optional<RosterRequest>& roster);

/// The marks that the folder's reports give now; none if it has no finished class.
Marks published_marks(const ResultStore& store);

/// What was graded, whose marks differ from `before`, what needs a person, and where the files are.
std::string summary_text(const ClassSummary& summary, const Marks& before,
                         const std::filesystem::path& folder);
Json summary_json(const ClassSummary& summary, const Marks& before);

}  // namespace lockstep::classroom
