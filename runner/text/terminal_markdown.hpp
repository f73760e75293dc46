#pragma once

#include <string_view>
#include <vector>

#include "text/styled.hpp"

namespace lockstep {

/// Markdown laid out for a terminal. No line is wider than `width`, apart from web addresses, which
/// are listed whole at the end so that they can be followed.
std::vector<Line> lay_out_markdown(std::string_view markdown, int width);

/// Markdown after `label`, its other lines indented to match.
std::vector<Line> lay_out_labelled(const Line& label, std::string_view markdown, int width);

/// Highlighted source with a line number before each line.
std::vector<Line> lay_out_source(std::string_view source, int width);

}  // namespace lockstep
