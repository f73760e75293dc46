#pragma once

#include <filesystem>

#include "examples/run.hpp"

namespace lockstep {

/// For RunOptions::run_on_model: one schedule of `source`, reported as a side of an example.
void run_side_on_model(const std::filesystem::path& source, SideRun& side);

}  // namespace lockstep
