// Loops that never end, or not soon enough, and counting their rounds.
#pragma once

#include <string>
#include <string_view>

namespace lockstep {

enum class EndlessLoops {
    none,
    without_exit,   ///< nothing in the body leaves the loop
    unconditional,  ///< those, and the ones that a break or a return could leave
};

/// Makes each such loop tell the model when it begins a round. Every line stays where it was.
std::string with_rounds_counted(std::string_view source, EndlessLoops which);

/// Lets each loop that counts to a bound skip to its last round, once the model says that it
/// has gone on for long enough. Every line stays where it was.
std::string with_loops_shortened(std::string_view source);

}  // namespace lockstep
