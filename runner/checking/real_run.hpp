// An exercise's scenarios on real threads and the real API, under Windows or Wine.
#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "course/exercise.hpp"
#include "text/styled.hpp"
#include "toolchain/wine.hpp"

namespace lockstep {

enum class RealStatus {
    passed,
    partly,  ///< it ran and passed, but for a leak or forbidden call, which only the model sees
    left_out,
    failed,
};

struct RealScenario {
    std::string check;
    RealStatus status = RealStatus::failed;
    std::string reason;  ///< unless it passed
};

struct RealRun {
    std::string backend;        ///< "windows" or "wine"
    std::string compile_error;  ///< the submission does not build against the real headers
    std::vector<RealScenario> scenarios;

    [[nodiscard]] int count(RealStatus status) const;
    [[nodiscard]] bool failed() const;
};

/// Throws Cancelled, or Error if MinGW or Wine is missing or fails.
RealRun run_for_real(const Exercise& exercise, const std::filesystem::path& submission,
                     const std::atomic<bool>* cancel = nullptr, const ProgressLine& progress = {},
                     const std::string& encoding = "");

std::vector<Line> lay_out(const RealRun& run, int width);
Json to_json(const RealRun& run);

}  // namespace lockstep
