// The end of a global std::string. A long one frees its text, which shows any use that could come
// later. A short one holds its text itself, and libstdc++'s destructor only looks at it, where
// Microsoft's also empties it.
#pragma once

namespace lockstep::checker {

/// Calls `run_destructors`, and reports a string that they end and another thread could still use.
void watch_static_strings(void (*run_destructors)());

}  // namespace lockstep::checker
