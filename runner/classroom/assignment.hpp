// What a class is marked on: one exercise, or the several of an assignment file.
#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::classroom {

struct Task {
    std::string exercise;
    std::string title;
    double weight =
        0;  ///< the marks that it is worth; until a Grader fills it in, 0 for its points
    std::vector<std::string> hidden;  ///< checks that count, but that feedback does not describe

    [[nodiscard]] bool hides(const std::string& check) const;
};

struct Assignment {
    std::string id;  ///< the exercise's, or the file's name without .toml
    std::string title;
    bool is_file = false;
    std::vector<Task> tasks;
    std::string encoding{};   ///< of files that are not Unicode: see decode_text
    std::string due{};        ///< as to_string(Moment) gives it
    double late_penalty = 0;  ///< per cent of the mark, for each day or part of one

    [[nodiscard]] double max_score() const;
};

bool is_assignment_file(const std::string& name);

/// `name` is the id of an exercise, or the path of an assignment file.
Assignment load_assignment(const Course& course, const std::string& name);

/// An assignment file that loads as `assignment`.
std::string to_toml(const Assignment& assignment);

}  // namespace lockstep::classroom
