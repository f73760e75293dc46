#pragma once

#include <string>

namespace lockstep::cli {

/// packaging/lockstep.1.in, with the version and the list of commands and options put in.
std::string filled_manual(std::string page);

}  // namespace lockstep::cli
