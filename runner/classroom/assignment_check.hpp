// The part of `check` that serves CI: --format, and an assignment file in place of an exercise.
#pragma once

#include <filesystem>
#include <string>

#include "cli/command.hpp"
#include "grading/check.hpp"

namespace lockstep::cli {

class AssignmentCheck {
public:
    void declare(Parameters& parameters);

    /// Whether the command line asks for this, rather than for a plain check of `exercise`.
    [[nodiscard]] bool is_wanted(const std::string& exercise) const;

    /// Returns the exit status of the verdict.
    [[nodiscard]] int run(const Context& context, const std::string& exercise,
                          const std::filesystem::path& submission,
                          const CheckOptions& options) const;

private:
    std::string format_;
    std::filesystem::path out_;
};

}  // namespace lockstep::cli
