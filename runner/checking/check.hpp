// Grading one submission.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "findings/report.hpp"
#include "toolchain/supervision.hpp"

namespace lockstep {

struct Exercise;
struct RunnableProgram;
struct StagedProgram;

struct CheckOptions {
    Supervision supervision;
    int jobs = 0;           ///< hosts that may run at once; 0 for one a core
    bool use_cache = true;  ///< reuse the report of a file with the same content; else replace it
    std::uint64_t seed = 1;
    std::string encoding;    ///< of files that are not Unicode: see decode_text
    std::string only_check;  ///< run just the check with this name; the score is then no grade
    std::string replay;      ///< a Finding::replay token: run that schedule alone
    bool debug = false;      ///< with `replay`: under gdb, on this terminal
};

/// Grades a file, or the folder that holds it. Several threads may call it at once.
///
/// Whatever the code does is a verdict. Throws SubmissionError if there is nothing to grade,
/// Cancelled if asked to stop, and Error if the tool or its environment fails.
Report check_submission(const Exercise& exercise, const std::filesystem::path& submission,
                        const CheckOptions& options = {});

/// The result of one check under each of the seeds from 1 to `seeds`, from a single build. Throws
/// Error if the file does not build.
std::vector<CheckResult> sweep_seeds(const Exercise& exercise, const std::filesystem::path& file,
                                     const std::string& check, std::uint64_t seeds);

/// What runs the one check that `options` name, or the scenario of their replay token.
RunnableProgram prepare_check(const Exercise& exercise, const std::filesystem::path& submission,
                              const CheckOptions& options);

/// The exercise's checks in source order, none of them passed. Throws Error if they do not compile.
std::vector<CheckResult> list_checks(const Exercise& exercise);

/// The files that are compiled for a submission. Throws SubmissionError.
StagedProgram stage_for_exercise(const Exercise& exercise, const std::filesystem::path& submission,
                                 const std::string& encoding = "");

}  // namespace lockstep
