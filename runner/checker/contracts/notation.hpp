// The short notation for a scenario, which docs/contracts.md describes:
//
//     create(2) A: push*n | n: pop; B: (push(7) pop)*3 close@2 | later
#pragma once

#include "checker/contracts/program.hpp"

namespace lockstep::contracts {

/// Each call is made on `objects` objects in turn. Throws Mistake, which says what is wrong.
Program parse(const Specification& specification, std::string_view text, Value n = 1,
              int objects = 1);

bool uses_n(std::string_view text);

}  // namespace lockstep::contracts
