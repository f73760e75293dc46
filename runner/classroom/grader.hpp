#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "checking/check.hpp"
#include "classroom/intake/handed_in.hpp"
#include "classroom/marks.hpp"
#include "classroom/term/guidance.hpp"

namespace lockstep::classroom {

/// Grades students on one assignment. Several threads may use it at once.
class Grader {
public:
    /// Builds the checks, and tries the sandbox on each starter, so that a broken toolchain or a
    /// misspelt hidden check throws Error here instead of costing every student marks.
    Grader(const Course& course, Assignment assignment, CheckOptions options);

    /// With every weight filled in.
    [[nodiscard]] const Assignment& assignment() const { return assignment_; }

    /// In the assignment's order.
    [[nodiscard]] const std::vector<Exercise>& exercises() const { return exercises_; }

    [[nodiscard]] Report check_starter(const Exercise& exercise) const;

    /// Differs if Lockstep, the assignment or any file of its exercises does.
    [[nodiscard]] std::string fingerprint() const;

    /// These turn every failure but Cancelled into a report whose verdict is `error`.
    [[nodiscard]] StudentResult grade(const std::filesystem::path& submission) const;
    [[nodiscard]] StudentResult grade(const intake::FileTree& tree,
                                      const intake::HandIn& hand_in) const;

private:
    /// What is known of an exercise before any student is graded on it.
    struct Background {
        int points = 0;
        Versions versions;
        std::string starter_likeness;
        std::set<std::string> solution_likenesses;
        std::optional<Lesson> lesson;
    };

    static Background background_of(const Course& course, const Exercise& exercise);
    [[nodiscard]] StudentResult grade(const std::function<intake::HandedIn()>& open) const;
    [[nodiscard]] TaskResult grade_task(std::size_t task, const intake::HandedIn& work,
                                        std::map<std::string, std::string>& graded_files) const;
    [[nodiscard]] TaskResult failed_task(std::size_t task, const std::exception& why) const;

    Assignment assignment_;
    CheckOptions options_;
    std::vector<Exercise> exercises_;
    std::vector<Background> backgrounds_;
};

/// Runs commands in a sandbox that also hides `secrets`. Throws Error, with the cause, where
/// isolation is not available.
CommandWrapper sandbox_wrapper(const std::vector<std::filesystem::path>& secrets);

}  // namespace lockstep::classroom
