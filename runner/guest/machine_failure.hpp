// Telling a tool that the machine let down from one that the program did. Only the second may cost
// a mark, or be remembered.
#pragma once

#include <string>

#include "guest/staging.hpp"
#include "platform/process.hpp"

namespace lockstep {

/// Whether another program, or the system for want of memory, ended it.
bool was_killed(const ProcessResult& result);

/// Throws Error if a compiler or linker failed on `program` for want of disk, descriptors,
/// processes or time by the clock, or because it was killed.
void require_sound_machine(const ProcessResult& result, const StagedProgram& program);

}  // namespace lockstep
