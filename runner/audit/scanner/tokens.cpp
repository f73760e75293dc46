#include "audit/scanner/tokens.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::audit {

bool is_upper_case(std::string_view name) {
    return std::none_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

Tokens::Tokens(std::vector<Token> tokens) : tokens_(std::move(tokens)), partners_(tokens_.size()) {
    std::vector<std::uint32_t> open;
    const auto innermost = [&] { return open.empty() ? '\0' : text(open.back())[0]; };
    const auto count = static_cast<std::uint32_t>(tokens_.size());
    for (std::uint32_t at = 0; at < count; ++at) {
        const char c = tokens_[at].kind == TokenKind::punctuation ? text(at)[0] : '\0';
        if (c == '(' || c == '[' || c == '{') {
            open.push_back(at);
            continue;
        }
        // Braces are trusted over the other brackets, so that damage stays inside one block.
        while (c == '}' && !open.empty() && innermost() != '{') {
            open.pop_back();
        }
        if ((c == ')' && innermost() == '(') || (c == ']' && innermost() == '[') ||
            (c == '}' && innermost() == '{')) {
            partners_[open.back()] = at;
            open.pop_back();
        }
    }
    for (const std::uint32_t at : open) {
        if (text(at) == "{") {
            partners_[at] = count;
        }
    }
}

std::size_t Tokens::find(Range range, std::string_view wanted) const {
    std::size_t at = range.begin;
    while (at < range.end && text(at) != wanted) {
        at = after(at);
    }
    return std::min(at, range.end);
}

std::size_t Tokens::after_angles(std::size_t at) const {
    constexpr int longest = 48;
    if (text(at) != "<" || text(at + 1) == "<" || text(at - 1) == "<") {
        return at;
    }
    int depth = 0;
    std::size_t next = at;
    for (int seen = 0; seen < longest; ++seen, next = after(next)) {
        const std::string_view symbol = text(next);
        if (symbol == "<") {
            ++depth;
        } else if (symbol == ">" && --depth == 0) {
            return next + 1;
        } else if (is_one_of(symbol, {"", ";", "{", "}", ")", "]", "&&", "||", "?", "->"})) {
            break;
        }
    }
    return at;
}

std::vector<Range> Tokens::split(Range range) const {
    std::vector<Range> pieces;
    std::size_t start = range.begin;
    for (std::size_t at = start; at < range.end; at = std::max(after(at), after_angles(at))) {
        if (text(at) == ",") {
            pieces.push_back({start, at});
            start = at + 1;
        }
    }
    if (!range.empty()) {
        pieces.push_back({start, range.end});
    }
    return pieces;
}

}  // namespace lockstep::audit
