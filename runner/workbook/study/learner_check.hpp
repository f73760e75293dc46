// What `check` does besides grading: a workspace's progress, written exercises and --real.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/learner.hpp"
#include "cli/report_output.hpp"

namespace lockstep::cli {

class LearnerCheck {
public:
    void declare(Parameters& parameters);

    /// The exercise with that id or, in a workspace, the current one. Without a `submission`, what
    /// is checked is the workspace's own file, and the result counts towards progress.
    Exercise choose(const Context& context, const std::string& id,
                    const std::filesystem::path& submission);

    /// These print the result, and return the exit status.
    int check_written(const Context& context, const Exercise& exercise,
                      const std::filesystem::path& submission);
    int show(const Report& report, const ReportOutput& output, const Context& context,
             const std::string& command, const Exercise& exercise,
             const std::filesystem::path& submission);

    /// For the verdict of all the checks.
    void record(const Exercise& exercise, Verdict verdict);

private:
    bool real_ = false;
    std::optional<workbook::Study> study_;
    std::string fingerprint_;  ///< of the workspace's file, before the check
};

}  // namespace lockstep::cli
