// What each step of a finding does to the variables and objects.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "findings/report.hpp"

namespace lockstep {

/// For each step, the new state of whatever it shows or changes: "3", "set", "held by worker".
std::vector<std::map<std::string, std::string>> states_after_steps(const Finding& finding);

}  // namespace lockstep
