#pragma once

#include <atomic>
#include <filesystem>
#include <string>

#include "course/exercise.hpp"
#include "guest/staging.hpp"
#include "toolchain/wine.hpp"

namespace lockstep {

/// Links a submission, the exercise's checks and checker/guest/real into the Windows program
/// `program`. Returns what the compiler said if the submission is at fault, and otherwise nothing.
std::string build_for_real(const Exercise& exercise, const StagedProgram& submission,
                           const std::filesystem::path& program, const std::atomic<bool>* cancel,
                           const ProgressLine& progress);

}  // namespace lockstep
