// Compiling a program without the statements that use what the model lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

struct Trap {
    std::string name;  ///< of what is lacking
    int line = 0;
};

/// Replaces the statement on each line, and the rest of its block, with a call that ends the
/// schedule as inconclusive. What lies outside any function stays, and so does every line.
std::string with_traps(std::string_view source, const std::vector<Trap>& traps);

}  // namespace lockstep
