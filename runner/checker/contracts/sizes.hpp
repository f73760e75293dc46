// The numbers that are worth trying. `constants` are those in the submission's text: a hidden ring
// of 16 shows only at 17.
#pragma once

#include "checker/api/lockstep/sweep.hpp"

namespace lockstep::contracts {

using check::Value;

/// Rising from 1: the least few, the edges of 8 and 16 bits, one past each constant, and the most.
std::vector<Value> counts_in(check::Scale scale, const std::vector<Value>& constants);

/// Rising: those that the domain lists and, within its bound, the edges of 8, 16 and 32 bits and
/// one past each constant.
std::vector<Value> values_in(const check::Domain& domain, const std::vector<Value>& constants);

/// No further than `scale`, nor than threads are taken.
check::Scale for_threads(check::Scale scale);

check::Scale capped(check::Scale scale, check::Scale cap);

}  // namespace lockstep::contracts
