#pragma once

#include <string>
#include <string_view>

namespace lockstep {

/// Rewrites what MSVC takes and GCC cannot be taught with a macro, keeping every line where it was:
/// __try with __finally or __except, annotations, the min and max of windows.h, and other
/// liberties. The result uses the macros of lockstep_sdk/rewritten.h.
std::string without_microsoft_syntax(std::string_view source);

}  // namespace lockstep
