// A benchmark's figures, as bars in a terminal or as JSON.
#pragma once

#include <string>

#include "base/json.hpp"
#include "examples/bench.hpp"

namespace lockstep {

struct BenchRequest {
    std::string example;
    bool mine = false;                   ///< add the workspace's file for the exercise as a row
    std::optional<fs::path> submission;  ///< or else this one
    BenchOptions options;
};

/// False if the learner's row made it fail.
bool bench_and_print(const Course& course, BenchRequest request, bool json);

}  // namespace lockstep
