// Fitting UTF-8 text to the columns of a terminal. Colour sequences (ESC [ ... m) take no room.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// The columns that one line takes: two for East Asian characters and emoji, none for accents.
std::size_t display_width(std::string_view text);

/// `text` cut to at most `width` columns, ending in an ellipsis if anything was cut.
std::string truncate(std::string_view text, std::size_t width);

/// `text` followed, or preceded, by enough spaces to take `width` columns.
std::string pad_right(std::string_view text, std::size_t width);
std::string pad_left(std::string_view text, std::size_t width);

/// Lines of at most `width` columns, broken at spaces where there are any and at each newline.
/// Spaces inside a line, and those that indent a paragraph, are kept. Never an empty list.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

std::string expand_tabs(std::string_view text, std::size_t tab_width = 4);

}  // namespace lockstep
