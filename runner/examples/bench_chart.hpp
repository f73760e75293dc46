// A benchmark's figures, as bars in a terminal or as JSON.
#pragma once

#include <string>

#include "base/json.hpp"
#include "examples/bench.hpp"

namespace lockstep {

std::string render_bench_chart(const BenchRun& run, std::size_t width, bool colour);
Json bench_json(const BenchRun& run);

}  // namespace lockstep
