#include "classroom/grader.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "checking/submission.hpp"
#include "classroom/roster.hpp"
#include "classroom/term/likeness.hpp"
#include "course/exercise_files.hpp"
#include "platform/installation.hpp"
#include "platform/sandbox.hpp"
#include "text/console.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep::classroom {
namespace {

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
    const std::vector<std::string> names = mapped(checks, &CheckResult::name);
    for (const std::string& hidden : task.hidden) {
        if (is_one_of(hidden, names)) continue;
        throw Error(fmt::format("{} has no check \"{}\" to hide{}", task.exercise, hidden,
                                did_you_mean(hidden, names)));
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
        Background& background = backgrounds_.emplace_back(background_of(course, exercise));
        background.points = total_points(task, checks);
        task.weight = task.weight > 0 ? task.weight : background.points;
        if (options_.supervision.wrap) {
            try_starter(exercise, options_);
        }
    }
}

Grader::Background Grader::background_of(const Course& course, const Exercise& exercise) {
    Background background;
    background.versions = {lockstep_version(), exercise_version(exercise),
                           "gcc " + compiler_version(find_gcc(language_of(exercise.starter())))};
    background.starter_likeness = likeness(read_text_file(exercise.starter()));
    std::vector<fs::path> solutions = list_folder(exercise.solutions_folder / "correct");
    solutions.push_back(exercise.solution());
    for (const fs::path& file : solutions) {
        if (is_file(file)) background.solution_likenesses.insert(likeness(read_text_file(file)));
    }
    try {
        if (const auto module = course.module_of(exercise.id)) background.lesson.emplace(*module);
    } catch (const Error& error) {
        tell(std::string("warning: the feedback will name no lesson: ") + error.what());
    }
    return background;
}

Report Grader::check_starter(const Exercise& exercise) const {
    return check_submission(exercise, exercise.starter(), options_);
}

std::string Grader::fingerprint() const {
    Hasher hasher;
    hasher.add(lockstep_version()).add(to_toml(assignment_));
    for (const Background& background : backgrounds_) hasher.add(background.versions.exercise);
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
    try {
        result.notes = work.emplace(open()).notes();
    } catch (const std::exception& error) {
        for (std::size_t task = 0; task < exercises_.size(); ++task) {
            result.tasks.push_back(failed_task(task, error));
        }
        return result;
    }
    for (std::size_t task = 0; task < exercises_.size(); ++task) {
        try {
            result.tasks.push_back(grade_task(task, *work, result.files));
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            result.tasks.push_back(failed_task(task, error));
        }
    }
    return result;
}

TaskResult Grader::grade_task(std::size_t task, const intake::HandedIn& work,
                              std::map<std::string, std::string>& graded_files) const {
    const Exercise& exercise = exercises_[task];
    const Background& background = backgrounds_[task];
    const fs::path file = work.find(exercise.file);
    // A lone source file of any name will do for one exercise, but not for each of several.
    if (exercises_.size() > 1 && !is_named_for(file, exercise)) {
        throw SubmissionError(fmt::format("there is no {} in the submission", exercise.file));
    }
    TaskResult result{check_submission(exercise, work.top(), options_), work.describe(file),
                      background.versions, options_.encoding};
    const Report& report = result.report;
    for (const SourceFile& source : report.sources) {
        const fs::path path = (file.parent_path() / fs::u8path(source.name)).lexically_normal();
        if (is_file(path)) graded_files[work.describe(path)] = read_file(path);
    }
    const std::string like = likeness(report.sources);
    if (like == background.starter_likeness) result.flags.emplace_back(unchanged_starter_flag);
    if (background.solution_likenesses.count(like) != 0)
        result.flags.emplace_back(same_as_solution_flag);
    if (background.lesson && report.verdict == Verdict::fail) {
        result.reading =
            background.lesson->reading_for(report, first_to_fix(assignment_.tasks[task], report));
    }
    return result;
}

TaskResult Grader::failed_task(std::size_t task, const std::exception& why) const {
    TaskResult result{error_report(exercises_[task].id, why.what()), "",
                      backgrounds_[task].versions};
    result.report.max_score = backgrounds_[task].points;
    result.machine_failed = dynamic_cast<const SubmissionError*>(&why) == nullptr;
    return result;
}

CommandWrapper sandbox_wrapper(const std::vector<fs::path>& secrets) {
    return [sandbox = Sandbox(secrets)](const std::vector<std::string>& command,
                                        const CommandPaths& paths) {
        return sandbox.wrap(command, paths.readable, paths.scratch);
    };
}

}  // namespace lockstep::classroom
