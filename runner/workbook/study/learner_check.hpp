// `check` for one exercise: grading, and beside it a workspace's progress, written exercises and
// --real.
#pragma once

#include <filesystem>
#include <string>

#include "checking/check.hpp"
#include "course/course.hpp"
#include "findings/report_output.hpp"

namespace lockstep::workbook {

struct LearnerCheck {
    std::string exercise;  ///< in a workspace, empty for the current one
    /// Without one, the workspace's own file is checked, and the result counts towards progress.
    std::filesystem::path submission;
    CheckOptions options;  ///< with `debug` and no token, the first finding is replayed
    bool real = false;
    ReportOutput output;
    std::string repeat_flags;  ///< what follows the exercise in a command that repeats this one
};

/// Checks, prints the result, and records it.
Verdict check_for_learner(const Course& course, const LearnerCheck& request);

}  // namespace lockstep::workbook
