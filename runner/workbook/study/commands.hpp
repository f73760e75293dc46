// The learner's commands. Each prints its result, as JSON if asked.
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

/// A module's lesson, or an exercise's task.
void show_reading(const Course& course, const std::string& name, bool may_page, bool json);

// These need a workspace. With no `id`, they are about its current exercise.
void give_hint(const Course& course, const std::string& id, bool json);
void show_solution(const Course& course, const std::string& id, bool confirmed, bool json);
void start_again(const Course& course, const std::string& id, bool blank, bool json);
void tick_off(const Course& course, const std::string& id, bool json);

/// Tries each tool, and says whether this machine can check exercises.
bool run_doctor(bool json);

}  // namespace lockstep::workbook
