#pragma once

#include <string>
#include <vector>

#include "platform/process.hpp"

namespace lockstep::testing {

/// A request to run the built `lockstep`, without colour and 100 columns wide, to adjust and run.
ProcessRequest lockstep_request(const std::vector<std::string>& arguments,
                                const std::filesystem::path& folder = {});

ProcessResult run_lockstep(const std::vector<std::string>& arguments,
                           const std::filesystem::path& folder = {});

}  // namespace lockstep::testing
