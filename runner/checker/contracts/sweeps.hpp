// Programs that grow: in the items that an object holds, its waiters, and its rounds of use.
#pragma once

#include "checker/contracts/program.hpp"
#include "checker/contracts/sizes.hpp"

namespace lockstep::contracts {

struct Sweep {
    std::string pattern;  ///< in the notation, with `n`
    check::Scale scale;
};

/// Those that make sense for the model.
std::vector<Sweep> find_sweeps(const Specification& specification, const check::Scenarios& wanted);

}  // namespace lockstep::contracts
