// Checking a course against itself: see docs/course-format.md.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::verify {

struct Problem {
    std::string file;  ///< relative to the course; empty if the message names it
    int line = 0;
    std::string message;
    std::string details;  ///< lines to show as they are
};

struct Options {
    std::vector<std::string> only;  ///< modules, exercises or examples; none for the whole course
    bool static_only = false;       ///< compile and run nothing
    bool skip_exercises = false;    ///< leave out the exercises of the chosen modules
    bool update = false;            ///< rewrite the blocks of lessons that are out of date
    int jobs = 0;                   ///< 0 for one a core
    /// Told of each task as it ends, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total, const std::string& task)> progress;
};

struct Result {
    std::size_t tasks = 0;
    std::vector<Problem> problems;     ///< in the order of the course
    std::vector<Problem> warnings;     ///< which do not fail it
    std::vector<std::string> updated;  ///< the files that were rewritten
    /// Of the wrong designs whose fault lines are given: how many timelines show one, and the rest.
    std::size_t faults_shown = 0;
    std::vector<std::string> faults_unseen;
};

/// Throws Error only if `options.only` names something that the course does not have.
Result verify_course(const Course& course, const Options& options);

/// The same, for a user: `brief` gives each problem one line. Says whether there were none.
bool verify_and_print(const Course& course, Options options, bool brief, bool json);

}  // namespace lockstep::verify
