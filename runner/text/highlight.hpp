#pragma once

#include <string_view>
#include <vector>

#include "text/styled.hpp"

namespace lockstep {

/// The lines of C or C++ source, each cut into coloured spans. Tabs become spaces.
std::vector<Line> highlight(std::string_view source);

/// The same for a block in `language`; one that is not C or C++ stays plain.
std::vector<Line> highlight(std::string_view source, std::string_view language);

}  // namespace lockstep
