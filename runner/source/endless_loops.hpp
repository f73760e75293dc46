// Loops whose condition is always true, and counting their rounds.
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

}  // namespace lockstep
