// Making a failing program smaller.
#pragma once

#include <functional>

#include "checker/contracts/program.hpp"

namespace lockstep::contracts {

/// For each step from a program to a simpler one, its place among that program's simplifications.
using ShrinkPath = std::vector<std::uint64_t>;

/// Replaces `program` with simpler ones for as long as one `still_fails`.
ShrinkPath shrink(const Specification& specification, Program& program,
                  const std::function<bool(const Program&)>& still_fails);

/// Takes the same steps again. False if the path is not one of this program's.
bool retrace(const Specification& specification, Program& program, const ShrinkPath& path);

}  // namespace lockstep::contracts
