#include "text/diff.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "text/alignment.hpp"
#include "text/layout.hpp"

namespace lockstep {
namespace {

constexpr std::size_t context_lines = 3;

struct Edit {
    char mark;  ///< ' ', '-' or '+'
    std::string_view text;
};

/// Within each change, what goes comes before what replaces it.
std::vector<Edit> edits_between(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> left = split_lines(before);
    const std::vector<std::string_view> right = split_lines(after);
    std::vector<Edit> edits;
    std::vector<Edit> added;
    for (const auto& [from, to] : align(left, right)) {
        if (from && to && left[*from] == right[*to]) {
            edits.insert(edits.end(), added.begin(), added.end());
            added.clear();
            edits.push_back({' ', left[*from]});
            continue;
        }
        if (from) edits.push_back({'-', left[*from]});
        if (to) added.push_back({'+', right[*to]});
    }
    edits.insert(edits.end(), added.begin(), added.end());
    return edits;
}

bool is_near_a_change(const std::vector<Edit>& edits, std::size_t at) {
    const std::size_t end = std::min(edits.size(), at + context_lines + 1);
    for (std::size_t i = at - std::min(at, context_lines); i < end; ++i) {
        if (edits[i].mark != ' ') return true;
    }
    return false;
}

/// "FIRST,COUNT" of a hunk, in the file that lacks the lines marked `absent`.
std::string range(const std::vector<Edit>& edits, std::size_t begin, std::size_t end, char absent) {
    std::size_t earlier = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < end; ++i) {
        if (edits[i].mark != absent) ++(i < begin ? earlier : count);
    }
    return std::to_string(count == 0 ? earlier : earlier + 1) + "," + std::to_string(count);
}

}  // namespace

std::vector<Line> unified_diff(std::string_view before, std::string_view after) {
    const std::vector<Edit> edits = edits_between(before, after);
    std::vector<Line> lines;
    for (std::size_t at = 0; at < edits.size(); ++at) {
        std::size_t end = at;
        while (end < edits.size() && is_near_a_change(edits, end)) ++end;
        if (end == at) continue;
        lines.push_back(
            {{"@@ -" + range(edits, at, end, '+') + " +" + range(edits, at, end, '-') + " @@",
              Ink::code}});
        for (; at < end; ++at) {
            const char mark = edits[at].mark;
            const Ink ink = mark == ' ' ? Ink::plain : mark == '+' ? Ink::good : Ink::bad;
            lines.push_back({{mark + expand_tabs(edits[at].text), ink}});
        }
    }
    return lines;
}

}  // namespace lockstep
