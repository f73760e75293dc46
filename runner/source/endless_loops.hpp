// Loops that never end, or not soon enough, and counting their rounds.
#pragma once

#include <string>
#include <string_view>

namespace lockstep {

enum class EndlessLoops {
    none,
    without_exit,   ///< nothing in the body leaves the loop
    unconditional,  ///< those, and the ones that a break or a return could leave
    repeating,      ///< not those, but each `for` that counts up and never looks at its count
};

/// Makes each such loop tell the model when it begins a round or, if `repeating`, ask it how many
/// to make. Every line stays where it was.
std::string with_rounds_counted(std::string_view source, EndlessLoops which);

}  // namespace lockstep
