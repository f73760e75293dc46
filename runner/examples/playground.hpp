// Copies of a course's programs, for the learner to change.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep {

struct Copy {
    std::vector<std::filesystem::path> programs;  ///< the copies that have a main
    std::vector<std::filesystem::path> written;
    std::vector<std::filesystem::path> kept;  ///< already there, and so left alone
};

/// Copies an example with its twin, a puzzle's program or a program of code/bugs, with the headers
/// that they include, to a folder of their own in `playground`. Throws Error for an unknown name.
Copy copy_program(const Course& course, const std::string& name,
                  const std::filesystem::path& playground);

}  // namespace lockstep
