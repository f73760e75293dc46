// What sets a failing schedule apart from the nearest one that passes.
#pragma once

#include "checker/engine/execution.hpp"
#include "checker/engine/value_log.hpp"

namespace lockstep::checker {

/// Looks for a passing schedule that parts from the failing one as late as can be. If there is one,
/// fills in Value::otherwise and Value::decides in `finding`, whose run left `trails`.
void compare_with_neighbour(const Subject& subject, const Schedule& failing, const Trails& trails,
                            protocol::Finding& finding);

}  // namespace lockstep::checker
