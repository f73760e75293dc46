// Programs made from a specification, small to large. They are the same on every machine.
#pragma once

#include "checker/contracts/program.hpp"

namespace lockstep::contracts {

/// One thread makes many calls, none of which blocks. `constants` are the submission's.
std::vector<Program> generate_sequences(const Specification& specification,
                                        const check::Scenarios& wanted,
                                        const std::vector<Value>& constants);

/// A few calls reach some state, two to four threads overlap, and a few calls look at what is left.
std::vector<Program> generate_overlaps(const Specification& specification,
                                       const check::Scenarios& wanted);

/// Whether the program calls one of the operations that `wanted` features, if it features any.
bool has_featured_call(const Specification& specification, const check::Scenarios& wanted,
                       const Program& program);

}  // namespace lockstep::contracts
