// Trying a compiler on programs whose verdicts are known, before it is trusted with a mark.
#pragma once

#include <atomic>

#include "guest/staging.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep {

/// Throws Error, with the cause and the cure, unless the checker gets the known verdicts from what
/// the compiler of `language` makes. A success is remembered until either of them changes.
void require_sound_compiler(Language language, const std::atomic<bool>* cancel = nullptr);

/// The same for each compiler that `program` needs.
void require_sound_compilers(const StagedProgram& program, const std::atomic<bool>* cancel);

}  // namespace lockstep
