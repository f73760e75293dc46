// A learner at work: their workspace, its course, and how far they have got.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checking/written.hpp"
#include "course/course.hpp"
#include "course/workspace.hpp"
#include "findings/report.hpp"

namespace lockstep::workbook {

/// One check of the learner's file: a report, a written result, or why there is neither.
struct Attempt {
    std::string fingerprint;  ///< of the text that was checked; empty if it changed meanwhile
    std::optional<Report> report;
    std::optional<WrittenResult> written;
    std::string error;
    bool tool_failed = false;  ///< the error is not the file's

    [[nodiscard]] Verdict verdict() const;
};

/// Any failure becomes Attempt::error. Safe to call from any thread.
Attempt attempt(const Exercise& exercise, const std::filesystem::path& file,
                const std::atomic<bool>* cancel = nullptr);

class Study {
public:
    using Narrator = std::function<void(const std::string& sentence)>;

    /// If the record of progress was lost, this rebuilds it by checking, and says so to `tell`.
    Study(Course course, Workspace workspace, Narrator tell);

    const Course& course() const { return course_; }
    const Workspace& workspace() const { return workspace_; }
    const std::vector<Exercise>& exercises() const { return exercises_; }
    const Progress& progress() const { return progress_; }

    void set_narrator(Narrator tell) { tell_ = std::move(tell); }

    /// The exercise with that id; with none, the one whose folder this is; else the current one.
    const Exercise& choose(const std::string& id = "") const;

    /// The first after `exercise`, going round, that is not done. Null if there is no other.
    const Exercise* next_after(const Exercise& exercise) const;

    Standing standing(const Exercise& exercise) const;
    int done_count() const;

    /// These throw Error if the record cannot be stored; this object remembers even so.
    void make_current(const Exercise& exercise);
    void record(const Exercise& exercise, const std::string& fingerprint, Verdict verdict);
    void tick(const Exercise& exercise);
    /// Reveals one more hint, if there is one.
    void take_hint(const Exercise& exercise);
    void update(const std::function<void(Progress&)>& change);

    std::vector<std::string> hints_taken(const Exercise& exercise) const;

    /// Whether the solution would spoil nothing: it has passed once, or is prose with an answer.
    bool has_earned_solution(const Exercise& exercise) const;

private:
    const Exercise* find(const std::string& id) const;
    void pass_on_notices();
    void rebuild();

    Course course_;
    Workspace workspace_;
    Narrator tell_;
    std::vector<Exercise> exercises_;
    Progress progress_;
    /// Changes that could not be stored, to try again with the next.
    std::vector<std::function<void(Progress&)>> unsaved_;
};

/// The workspace around the current folder. Throws Error, saying how to make one, if there is none.
Study require_study(const Course& course);

/// For commands that also work without: empty outside a workspace, and, after a warning, in one
/// whose progress cannot be used.
std::optional<Study> find_study(const Course& course);

}  // namespace lockstep::workbook
