// How results read, and the numbers that stand for several.
#pragma once

#include <string>

#include "checker/contracts/specification.hpp"

namespace lockstep::contracts {

std::string describe_result(const Operation& operation, Value result);

}  // namespace lockstep::contracts
