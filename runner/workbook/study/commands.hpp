// The learner's commands that are not about one exercise. Each prints its result, as JSON if asked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::workbook {

/// The modules with their examples and exercises; in a workspace, with the learner's progress.
void list_course(const Course& course, bool json);

/// Throws Error if the phrasebook has nothing for these words.
void look_up(const Course& course, const std::vector<std::string>& words, bool json);

/// With no module, ten questions from the whole course.
void give_quiz(const Course& course, const std::string& module, std::optional<std::size_t> count,
               bool json);

/// Tries each tool, and says whether this machine can check exercises.
bool run_doctor(bool json);

}  // namespace lockstep::workbook
