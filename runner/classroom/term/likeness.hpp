// Whether two programs are the same once comments, layout and names are set aside.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "findings/report.hpp"

namespace lockstep::classroom {

constexpr const char* unchanged_starter_flag = "unchanged-starter";
constexpr const char* same_as_solution_flag = "same-as-solution";
constexpr const char* same_as_another_flag = "same-as-another";

/// A hash that such programs share. It still tells which name is used where, so taking two locks
/// in the other order makes a difference.
std::string likeness(std::string_view source);

/// Of all the files together; empty if there are none.
std::string likeness(const std::vector<SourceFile>& sources);

}  // namespace lockstep::classroom
