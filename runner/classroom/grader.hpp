#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "checking/check.hpp"
#include "classroom/intake/handed_in.hpp"
#include "classroom/marks.hpp"

namespace lockstep::classroom {

/// Grades students on one assignment. Several threads may use it at once.
class Grader {
public:
    /// Builds the checks, and tries the sandbox on each starter, so that a broken toolchain or a
    /// misspelt hidden check throws Error here instead of costing every student marks.
    Grader(const Course& course, Assignment assignment, CheckOptions options);

    /// With every weight filled in.
    [[nodiscard]] const Assignment& assignment() const { return assignment_; }

    /// Differs if Lockstep, the assignment or any file of its exercises does.
    [[nodiscard]] std::string fingerprint() const;

    /// These turn every failure but Cancelled into a report whose verdict is `error`.
    [[nodiscard]] StudentResult grade(const std::filesystem::path& submission) const;
    [[nodiscard]] StudentResult grade(const intake::FileTree& tree,
                                      const intake::HandIn& hand_in) const;

private:
    [[nodiscard]] StudentResult grade(const std::function<intake::HandedIn()>& open) const;
    [[nodiscard]] TaskResult grade_task(std::size_t task, const intake::HandedIn& work) const;
    [[nodiscard]] TaskResult failed_task(std::size_t task, const std::string& why) const;

    Assignment assignment_;
    CheckOptions options_;
    std::vector<Exercise> exercises_;
    std::vector<int> points_;
};

/// Runs commands in a sandbox that also hides `secrets`. Throws Error, with the cause, where
/// isolation is not available.
CommandWrapper sandbox_wrapper(const std::vector<std::filesystem::path>& secrets);

}  // namespace lockstep::classroom
