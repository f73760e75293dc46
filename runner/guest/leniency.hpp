// What MSVC would say of a whole Windows program that GCC refuses.
#pragma once

#include <optional>
#include <vector>

#include "guest/diagnostics.hpp"
#include "guest/model_files.hpp"
#include "guest/refusal.hpp"
#include "source/mends.hpp"

namespace lockstep {

/// The change that makes GCC take what it objects to, if MSVC takes that.
std::optional<Mend> mend_for(const Diagnostic& error);

/// Whether MSVC takes it, and GCC does too once it is told to be permissive.
bool is_permitted_by_msvc(const Diagnostic& error);

/// Whether no setting of Visual Studio's would build the program either. MSVC has too many
/// liberties to list, so this lists the few kinds of error that are beyond them all.
bool is_certain_mistake(const Refusal& refusal, const std::vector<Diagnostic>& diagnostics,
                        const StagedProgram& program, const ModelFiles& model);

}  // namespace lockstep
