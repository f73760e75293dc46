#include "workbook/study/study.hpp"

#include <algorithm>

#include "checking/check.hpp"
#include "checking/submission.hpp"
#include "text/console.hpp"

namespace lockstep::workbook {

Verdict Attempt::verdict() const {
    return report ? report->verdict : written ? written->verdict : Verdict::error;
}

Attempt attempt(const Exercise& exercise, const std::filesystem::path& file,
                const std::atomic<bool>* cancel) {
    Attempt result;
    const std::string before = fingerprint(file);
    try {
        if (exercise.is_graded()) {
            CheckOptions options;
            options.supervision.cancel = cancel;
            result.report = check_submission(exercise, file, options);
        } else {
            result.written = check_written(exercise, file);
        }
    } catch (const SubmissionError& failure) {
        result.error = failure.what();
    } catch (const std::exception& failure) {
        result.error = failure.what();
        result.tool_failed = true;
    }
    result.fingerprint = fingerprint(file) == before ? before : "";
    return result;
}

Study::Study(Course course, Workspace workspace, Narrator tell)
    : course_(std::move(course)),
      workspace_(std::move(workspace)),
      tell_(std::move(tell)),
      exercises_(course_.exercises()),
      progress_(workspace_.progress()) {
    pass_on_notices();
    if (progress_.rebuilding) rebuild();
}

const Exercise* Study::find(const std::string& id) const {
    return find_by(exercises_, &Exercise::id, id);
}

const Exercise& Study::choose(const std::string& id) const {
    if (!id.empty()) return *find(course_.exercise(id).id);
    if (exercises_.empty()) throw Error("this course has no exercises");
    const auto inside = std::filesystem::current_path().lexically_relative(workspace_.root());
    const Exercise* chosen = inside.empty() ? nullptr : find(inside.begin()->u8string());
    if (chosen == nullptr) chosen = find(progress_.current);
    if (chosen == nullptr) chosen = next_after(exercises_.back());
    return chosen != nullptr ? *chosen : exercises_.back();
}

const Exercise* Study::next_after(const Exercise& exercise) const {
    const auto start = static_cast<std::size_t>(find(exercise.id) - exercises_.data());
    for (std::size_t step = 1; step < exercises_.size(); ++step) {
        const Exercise& candidate = exercises_[(start + step) % exercises_.size()];
        if (standing(candidate) != Standing::done) return &candidate;
    }
    return nullptr;
}

Standing Study::standing(const Exercise& exercise) const {
    return workspace_.standing(exercise, progress_);
}

int Study::done_count() const {
    return static_cast<int>(
        std::count_if(exercises_.begin(), exercises_.end(),
                      [&](const Exercise& one) { return standing(one) == Standing::done; }));
}

void Study::make_current(const Exercise& exercise) {
    update([id = exercise.id](Progress& progress) { progress.current = id; });
}

void Study::record(const Exercise& exercise, const std::string& fingerprint, Verdict verdict) {
    if (fingerprint.empty()) return;
    update([id = exercise.id, fingerprint, verdict](Progress& progress) {
        if (verdict == Verdict::pass) {
            progress.exercises[id].passed = fingerprint;
        } else if (verdict == Verdict::fail && progress.of(id).passed == fingerprint) {
            progress.exercises[id].passed.clear();  // The checks have become stricter.
        }
    });
}

void Study::tick(const Exercise& exercise) {
    if (exercise.kind != ExerciseKind::prose) {
        throw Error(exercise.id + " is checked, not ticked off: run lockstep check " + exercise.id);
    }
    const std::string text = fingerprint(workspace_.file_of(exercise));
    if (text.empty()) throw Error("cannot read " + workspace_.file_of(exercise).u8string());
    record(exercise, text, Verdict::pass);
}

void Study::take_hint(const Exercise& exercise) {
    update([id = exercise.id, most = static_cast<int>(exercise.hints.size())](Progress& progress) {
        progress.exercises[id].hints = std::min(most, progress.of(id).hints + 1);
    });
}

void Study::update(const std::function<void(Progress&)>& change) {
    change(progress_);
    unsaved_.push_back(change);
    progress_ = workspace_.update([&](Progress& stored) {
        for (const auto& each : unsaved_) each(stored);
    });
    unsaved_.clear();
    pass_on_notices();
}

std::vector<std::string> Study::hints_taken(const Exercise& exercise) const {
    std::vector<std::string> hints = exercise.hints;
    hints.resize(std::min<std::size_t>(hints.size(), progress_.of(exercise.id).hints));
    return hints;
}

bool Study::has_earned_solution(const Exercise& exercise) const {
    return !progress_.of(exercise.id).passed.empty() ||
           (exercise.kind == ExerciseKind::prose && standing(exercise) != Standing::untouched);
}

void Study::pass_on_notices() {
    for (const std::string& notice : workspace_.take_notices()) tell_(notice);
}

void Study::rebuild() {
    tell_("Rebuilding your progress by checking your files. Prose needs ticking off again.");
    bool complete = true;
    for (const Exercise& exercise : exercises_) {
        if (standing(exercise) != Standing::started || exercise.kind == ExerciseKind::prose)
            continue;
        const Attempt result = attempt(exercise, workspace_.file_of(exercise));
        record(exercise, result.fingerprint, result.verdict());
        tell_("  " + exercise.id + ": " +
              (result.error.empty() ? std::string(to_string(result.verdict())) : result.error));
        complete = complete && !result.tool_failed;
    }
    update([complete](Progress& progress) { progress.rebuilding = !complete; });
}

Study require_study(const Course& course) {
    std::optional<Workspace> workspace = Workspace::here();
    if (!workspace) {
        throw Error(
            "this folder is not in a workspace; go to yours, or make one with "
            "lockstep init DIR");
    }
    return {course, std::move(*workspace), tell};
}

std::optional<Study> find_study(const Course& course) {
    if (!Workspace::here()) return std::nullopt;
    try {
        return require_study(course);
    } catch (const Error& failure) {
        tell(std::string("warning: going on without your progress: ") + failure.what());
        return std::nullopt;
    }
}

}  // namespace lockstep::workbook
