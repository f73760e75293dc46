#include "text/layout.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace lockstep {
namespace {

/// Removes a character or a colour sequence from `text`, and returns its width.
std::size_t take_cell(std::string_view& text) {
    if (starts_with(text, "\x1b[")) {
        const std::size_t end = text.find_first_not_of("0123456789;", 2);
        if (end != std::string_view::npos && text[end] == 'm') {
            text.remove_prefix(end + 1);
            return 0;
        }
    }
    return columns_of(take_code_point(text));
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
