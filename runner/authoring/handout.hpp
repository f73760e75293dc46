// What students are given of an assignment.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "authoring/file_set.hpp"
#include "classroom/assignment.hpp"

namespace lockstep::authoring {

/// Markdown on the due time, the points and the rules that the work is graded by. The general rules
/// hold in every course, since the checker enforces them.
std::string rules_text(const Course& course, const classroom::Assignment& assignment);

/// A course of just the assignment's exercises, with no solutions and no hidden checks.
FileSet handout_course(const Course& course, const classroom::Assignment& assignment,
                       bool with_hints);

/// A checks.cpp without its comments or the cases of these names. Throws Error if one is not there.
std::string without_checks(std::string_view source, const std::vector<std::string>& names);

}  // namespace lockstep::authoring
