// Copies of a course's programs, for the learner to change.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep {

/// Copies an example with its twin, a puzzle's program or a program of code/bugs, with the headers
/// that they include, to a folder of their own under playground/, and says what to try. A file that
/// is there already is left alone. Throws Error for an unknown name.
void copy_to_playground(const Course& course, const std::string& name, bool json);

}  // namespace lockstep
