// Which of a function's return statements a thread left it by.
#pragma once

#include "findings/symbols.hpp"

namespace lockstep {

/// From protocol::Step::way_out. Not known if the function ran off its end.
Place return_line(const std::vector<protocol::Stack>& way_out, const Symbols& symbols);

}  // namespace lockstep
