// Copies of an exercise, for a course of its own: in an export, a handout or a class's records.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "course/exercise.hpp"

namespace lockstep {

/// What a learner is given, by its name in their folder: the task, the starter, and what goes with
/// it.
std::map<std::string, std::filesystem::path> learner_files(const Exercise& exercise);

/// By path, the files of a course that can grade the exercise and holds no answer to it.
/// `left_out` are keys of exercise.toml, such as "hints".
std::map<std::string, std::string> as_course(const Exercise& exercise,
                                             const std::vector<std::string>& left_out);

/// Twelve hexadecimal digits, which change with anything that can change a mark.
std::string exercise_version(const Exercise& exercise);

}  // namespace lockstep
