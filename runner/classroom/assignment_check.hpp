// The part of `check` that serves CI: --format, and an assignment file in place of an exercise.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checking/check.hpp"
#include "course/course.hpp"

namespace lockstep::classroom {

struct AssignmentCheck {
    std::string assignment;  ///< an exercise's id, or an assignment file
    std::filesystem::path submission;
    CheckOptions options;
    std::string format;         ///< one of ci_formats(), or empty for the usual report
    std::filesystem::path out;  ///< where that format goes; empty to print it
    bool json = false;
};

std::vector<std::string> ci_formats();

/// Grades one student's work and prints the result. Inconclusive whenever a failure has no mark.
Verdict check_assignment(const Course& course, const AssignmentCheck& request);

}  // namespace lockstep::classroom
