#include "classroom/grader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "checking/submission.hpp"
#include "classroom/roster.hpp"
#include "platform/installation.hpp"
#include "platform/sandbox.hpp"

namespace lockstep::classroom {
namespace {

namespace fs = std::filesystem;

/// A compiler that cannot work in the sandbox would look like a class that cannot write C.
void try_starter(const Exercise& exercise, CheckOptions options) {
    options.use_cache = false;
    options.only_check = list_checks(exercise).front().name;
    const Report report = check_submission(exercise, exercise.starter(), options);
    const Finding* unchecked = finding_of(report, "");
    if (unchecked != nullptr && to_string(unchecked->kind) != exercise.starter_finding) {
        throw Error(
            fmt::format("nothing was graded, because the starter of {} does not build in "
                        "the sandbox: {}\n{}",
                        exercise.id, unchecked->message, unchecked->details));
    }
}

int total_points(const Task& task, const std::vector<CheckResult>& checks) {
    int total = 0;
    for (const CheckResult& check : checks) {
        total += check.points;
    }
    if (total <= 0) {
        throw Error(fmt::format("no check of {} has points", task.exercise));
    }
    return total;
}

void require_hidden_checks(const Task& task, const std::vector<CheckResult>& checks) {
    std::vector<std::string> names;
    names.reserve(checks.size());
    for (const CheckResult& check : checks) {
        names.push_back(check.name);
    }
    for (const std::string& hidden : task.hidden) {
        if (std::find(names.begin(), names.end(), hidden) == names.end()) {
            const auto meant = nearest(hidden, names);
            throw Error(fmt::format("{} has no check \"{}\" to hide{}", task.exercise, hidden,
                                    meant ? "; did you mean \"" + *meant + "\"?" : ""));
        }
    }
}

bool is_named_for(const fs::path& file, const Exercise& exercise) {
    return contains(fold_name(file.stem().u8string()),
                    fold_name(exercise.starter().stem().u8string()));
}

}  // namespace

Grader::Grader(const Course& course, Assignment assignment, CheckOptions options)
    : assignment_(std::move(assignment)), options_(std::move(options)) {
    if (options_.encoding.empty()) options_.encoding = assignment_.encoding;
    assignment_.encoding = options_.encoding;
    for (Task& task : assignment_.tasks) {
        const Exercise& exercise = exercises_.emplace_back(course.exercise(task.exercise));
        const std::vector<CheckResult> checks = list_checks(exercise);
        require_hidden_checks(task, checks);
        points_.push_back(total_points(task, checks));
        task.weight = task.weight > 0 ? task.weight : points_.back();
        if (options_.supervision.wrap) {
            try_starter(exercise, options_);
        }
    }
}

std::string Grader::fingerprint() const {
    Hasher hasher;
    hasher.add(lockstep_version()).add(to_toml(assignment_));
    for (const Exercise& exercise : exercises_) {
        hasher.add(read_text_file(exercise.checks()));
        if (exercise.formula == Formula::progress) hasher.add(read_text_file(exercise.starter()));
        for (const std::string& header : exercise.headers) {
            hasher.add(read_text_file(exercise.folder / fs::u8path(header)));
        }
    }
    return hasher.hex();
}

StudentResult Grader::grade(const fs::path& submission) const {
    return grade([&] { return intake::HandedIn(submission); });
}

StudentResult Grader::grade(const intake::FileTree& tree, const intake::HandIn& hand_in) const {
    StudentResult result = grade([&] { return intake::HandedIn(tree, hand_in.files); });
    result.student = hand_in.student;
    return result;
}

StudentResult Grader::grade(const std::function<intake::HandedIn()>& open) const {
    StudentResult result;
    std::optional<intake::HandedIn> work;
    std::string failure;
    try {
        result.notes = work.emplace(open()).notes();
    } catch (const std::runtime_error& error) {
        failure = error.what();
    }
    for (std::size_t task = 0; task < exercises_.size(); ++task) {
        result.tasks.push_back(work ? grade_task(task, *work) : failed_task(task, failure));
    }
    return result;
}

TaskResult Grader::grade_task(std::size_t task, const intake::HandedIn& work) const {
    const Exercise& exercise = exercises_[task];
    try {
        const fs::path file = work.find(exercise.file);
        // A lone source file of any name will do for one exercise, but not for each of several.
        if (exercises_.size() > 1 && !is_named_for(file, exercise)) {
            throw SubmissionError(fmt::format("there is no {} in the submission", exercise.file));
        }
        return {check_submission(exercise, work.top(), options_), work.describe(file)};
    } catch (const Cancelled&) {
        throw;
    } catch (const std::runtime_error& error) {
        return failed_task(task, error.what());
    }
}

TaskResult Grader::failed_task(std::size_t task, const std::string& why) const {
    TaskResult result{error_report(exercises_[task].id, why), ""};
    result.report.max_score = points_[task];
    return result;
}

CommandWrapper sandbox_wrapper(const std::vector<fs::path>& secrets) {
    return [sandbox = Sandbox(secrets)](const std::vector<std::string>& command,
                                        const CommandPaths& paths) {
        return sandbox.wrap(command, paths.readable, paths.scratch);
    };
}

}  // namespace lockstep::classroom
