// The lines at which an exercise's wrong code is at fault: see docs/course-format.md.
#pragma once

#include <filesystem>

#include "authoring/verify/plan.hpp"
#include "course/exercise.hpp"

namespace lockstep::verify {

std::filesystem::path faults_file(const Exercise& exercise);

/// Each entry must name a design, and pick a few of its lines.
void check_faults_file(const Exercise& exercise, Notes& notes);

/// Notes whether the folded timeline shows a line of the design's fault, if it has any.
void note_fault_shown(const Exercise& exercise, const std::filesystem::path& design,
                      const Finding& finding, Notes& notes);

/// Adds a problem if too few of a whole course's timelines do.
void require_faults_shown(Result& result);

}  // namespace lockstep::verify
