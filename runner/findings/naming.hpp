// What a report calls the threads and objects of a finding. No two get the same name.
#pragma once

#include <string>
#include <vector>

#include "findings/symbols.hpp"
#include "protocol/finding.hpp"

namespace lockstep {

constexpr std::size_t longest_name = 48;

/// By the name that a check gave, else the start routine, else where the thread was created.
std::vector<std::string> name_threads(const protocol::Finding& finding, const Symbols& symbols);

/// By the variable that holds the object, else by where it was created.
std::vector<std::string> name_objects(const protocol::Finding& finding, const Symbols& symbols);

}  // namespace lockstep
