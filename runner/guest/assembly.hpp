// What the runner adds to the assembly that the compiler writes for a guest.
#pragma once

#include <string>
#include <string_view>

#include "guest/staging.hpp"

namespace lockstep {

/// Defines `lockstep_array_idioms`, as checker/memory/bounds.hpp lays it out.
std::string array_idioms_table(const StagedProgram& program);

}  // namespace lockstep
