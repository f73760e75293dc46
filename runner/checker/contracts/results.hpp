// How results read, and the numbers that stand for several.
#pragma once

#include <string>

#include "checker/contracts/specification.hpp"

namespace lockstep::contracts {

/// Empty if it is only a number, or several.
std::string name_of_result(const Operation& operation, Value result);

std::string describe_result(const Operation& operation, Value result);

}  // namespace lockstep::contracts
