#pragma once

#include <string>
#include <vector>

namespace lockstep::cli {

/// Runs the command that `arguments` choose, or prints the help or the version. Returns the exit
/// status. Wrong usage throws Error.
int run_command_line(const std::vector<std::string>& arguments);

}  // namespace lockstep::cli
