// From a class's records to its final marks: adjustments, lateness, and work that is alike.
#pragma once

#include <optional>

#include "classroom/results/class_summary.hpp"

namespace lockstep::classroom {

ClassSummary judge_class(const ResultStore& store, const ClassRun& run,
                         const std::optional<RosterRequest>& roster);

/// The whole of `summary.results[student]`, which is abridged.
StudentResult load_judged(const ResultStore& store, const ClassSummary& summary,
                          std::size_t student);

}  // namespace lockstep::classroom
