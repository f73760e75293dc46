// The tasks of one verification. They are independent, so they run in parallel.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "authoring/verify/verify.hpp"
#include "course/course.hpp"
#include "findings/report.hpp"

namespace lockstep::verify {

/// What one task says of one file.
class Notes {
public:
    explicit Notes(std::string file) : file_(std::move(file)) {}

    void problem(std::string message, std::string details = "") {
        problem_at(0, std::move(message), std::move(details));
    }
    void problem_at(int line, std::string message, std::string details = "") {
        result_.problems.push_back({file_, line, std::move(message), std::move(details)});
    }
    void warning(std::string message) {
        result_.warnings.push_back({file_, 0, std::move(message), ""});
    }
    void fault(bool is_shown) {
        if (is_shown) ++result_.faults_shown;
        if (!is_shown) result_.faults_unseen.push_back(file_);
    }
    void rewritten() { result_.updated.push_back(file_); }

    const std::string& file() const { return file_; }
    const Result& result() const { return result_; }

private:
    std::string file_;
    Result result_;
};

struct Task {
    std::filesystem::path file;
    std::function<void(Notes&)> run;  ///< an Error that it throws is a problem too
};

/// The course and the options outlive the tasks.
struct Plan {
    const Course& course;
    const Options& options;
    std::vector<Task> tasks;

    void add(std::filesystem::path file, std::function<void(Notes&)> run) {
        tasks.push_back({std::move(file), std::move(run)});
    }
    /// For a task that compiles or runs something.
    void add_run(std::filesystem::path file, std::function<void(Notes&)> run) {
        if (!options.static_only) add(std::move(file), std::move(run));
    }
};

void plan_lesson(Plan& plan, const Module& module);
void plan_example(Plan& plan, const Example& example);
void plan_quiz_and_puzzles(Plan& plan, const Module& module);
void plan_exercise(Plan& plan, const Exercise& exercise);

/// Each link to a file, and to a heading of a Markdown file, must lead somewhere.
void check_links(const std::filesystem::path& markdown, Notes& notes);

/// The first line of `text` that holds `part`, or 0.
int line_holding(std::string_view text, std::string_view part);

/// What a report came to, to follow "gets": "a pass", "deadlock in "close"".
std::string outcome_of(const Report& report);

/// The report's first finding as a terminal would show it, or nothing.
std::string details_of(const Report& report);

}  // namespace lockstep::verify
