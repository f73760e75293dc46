#include "text/layout.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace lockstep {
namespace {

struct Range {
    char32_t first;
    char32_t last;
};

constexpr Range zero_width[] = {
    {0x0000, 0x001F}, {0x007F, 0x009F}, {0x0300, 0x036F}, {0x0483, 0x0489}, {0x0591, 0x05BD},
    {0x064B, 0x065F}, {0x1160, 0x11FF}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x200B, 0x200F},
    {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}, {0xFEFF, 0xFEFF}};

constexpr Range double_width[] = {
    {0x1100, 0x115F},   {0x2705, 0x2705},   {0x274C, 0x274C},   {0x2E80, 0x303E},  {0x3041, 0xA4CF},
    {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},   {0xFF01, 0xFF60},  {0xFFE0, 0xFFE6},
    {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};

/// Removes a character or a colour sequence from `text`, and returns its width.
std::size_t take_cell(std::string_view& text) {
    if (starts_with(text, "\x1b[")) {
        const std::size_t end = text.find_first_not_of("0123456789;", 2);
        if (end != std::string_view::npos && text[end] == 'm') {
            text.remove_prefix(end + 1);
            return 0;
        }
    }
    const char32_t value = take_code_point(text);
    if (value >= ' ' && value <= '~') return 1;
    const auto holds = [value](Range range) { return range.first <= value && value <= range.last; };
    if (std::any_of(std::begin(zero_width), std::end(zero_width), holds)) return 0;
    return std::any_of(std::begin(double_width), std::end(double_width), holds) ? 2 : 1;
}

/// The length in bytes of the longest prefix that fits.
std::size_t fitting_bytes(std::string_view text, std::size_t width) {
    std::string_view rest = text;
    for (std::size_t used = 0; !rest.empty();) {
        const std::size_t before = text.size() - rest.size();
        used += take_cell(rest);
        if (used > width) return before;
    }
    return text.size();
}

std::string padding(std::string_view text, std::size_t width) {
    std::string spaces(width - std::min(width, display_width(text)), ' ');
    return spaces;
}

/// Removes the first line of a paragraph and returns it.
std::string_view take_line(std::string_view& paragraph, std::size_t width) {
    std::size_t end = fitting_bytes(paragraph, width);
    if (end == paragraph.size()) return std::exchange(paragraph, {});
    const std::size_t space = paragraph.rfind(' ', end);
    if (space != std::string_view::npos && space > paragraph.find_first_not_of(' ')) {
        end = paragraph.find_last_not_of(' ', space) + 1;
    } else if (end == 0) {  // Not even one character fits; take it, to get on.
        std::string_view rest = paragraph;
        take_cell(rest);
        end = paragraph.size() - rest.size();
    }
    const std::string_view line = paragraph.substr(0, end);
    paragraph.remove_prefix(std::min(paragraph.find_first_not_of(' ', end), paragraph.size()));
    return line;
}

}  // namespace

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) width += take_cell(text);
    return width;
}

std::string truncate(std::string_view text, std::size_t width) {
    if (fitting_bytes(text, width) == text.size()) return std::string(text);
    if (width == 0) return {};
    const std::string kept(text.substr(0, fitting_bytes(text, width - 1)));
    return kept + (contains(kept, "\x1b[") ? "…\x1b[0m" : "…");
}

std::string pad_right(std::string_view text, std::size_t width) {
    return std::string(text) + padding(text, width);
}

std::string pad_left(std::string_view text, std::size_t width) {
    return padding(text, width).append(text);
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    for (std::string_view paragraph : split(text, '\n')) {
        do {
            lines.emplace_back(take_line(paragraph, width));
        } while (!paragraph.empty());
    }
    return lines;
}

std::string expand_tabs(std::string_view text, std::size_t tab_width) {
    std::string expanded;
    for (std::size_t column = 0; !text.empty();) {
        const std::string_view before = text;
        column += take_cell(text);
        if (before.front() == '\t') {
            const std::size_t spaces = tab_width - column % tab_width;
            expanded.append(spaces, ' ');
            column += spaces;
        } else {
            expanded.append(before.substr(0, before.size() - text.size()));
            if (before.front() == '\n') column = 0;
        }
    }
    return expanded;
}

}  // namespace lockstep
