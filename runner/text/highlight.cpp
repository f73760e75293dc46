#include "text/highlight.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "source/c_tokens.hpp"
#include "text/layout.hpp"

namespace lockstep {
namespace {

constexpr std::string_view keywords =
    " alignas alignof auto break case catch class const const_cast constexpr continue decltype"
    " default delete do dynamic_cast else enum explicit extern false final for friend goto if"
    " inline mutable namespace new noexcept nullptr operator override private protected public"
    " reinterpret_cast return sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typename union using virtual volatile while ";

constexpr std::string_view built_in_types =
    " bool char double float int long short signed unsigned void ";

bool is_listed(std::string_view list, std::string_view word) {
    return contains(list, " " + std::string(word) + " ");
}

/// DWORD, CRITICAL_SECTION, INFINITE: the names that Windows spells in capitals.
bool is_capitalised(std::string_view word) {
    return word.size() > 1 &&
           std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

Ink word_ink(std::string_view word, std::string_view rest) {
    if (is_listed(keywords, word)) {
        return Ink::keyword;
    }
    if (is_listed(built_in_types, word) || ends_with(word, "_t")) {
        return Ink::type;
    }
    if (starts_with(rest, "(")) {
        return Ink::call;
    }
    return is_capitalised(word) ? Ink::type : Ink::plain;
}

Ink ink_of(const CToken& token, std::string_view before, std::string_view after) {
    switch (token.kind) {
        case CToken::Kind::comment:
            return Ink::comment;
        case CToken::Kind::number:
            return Ink::number;
        case CToken::Kind::literal:
        case CToken::Kind::header_name:
            return Ink::string;
        case CToken::Kind::word:
            return ends_with(before, "#") ? Ink::directive : word_ink(token.text, after);
        default:
            return token.text == "#" ? Ink::directive : Ink::plain;
    }
}

void add_text(std::vector<Line>& lines, std::string_view text, Ink ink) {
    const auto pieces = split(text, '\n');
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i > 0) {
            lines.emplace_back();
        }
        append(lines.back(), pieces[i], ink);
    }
}

std::string without_tabs(std::string_view source) {
    std::string text;
    for (const std::string_view line : split_lines(source)) {
        text += expand_tabs(line) + "\n";
    }
    return text;
}

}  // namespace

std::vector<Line> highlight(std::string_view source) {
    const std::string whole = without_tabs(source);
    const std::string_view text = whole;
    std::vector<Line> lines(1);
    std::size_t done = 0;
    for (const CToken& token : tokenize_c(text, Comments::keep)) {
        add_text(lines, text.substr(done, token.offset - done), Ink::plain);
        done = token.offset + token.text.size();
        add_text(lines, token.text, ink_of(token, text.substr(0, token.offset), text.substr(done)));
    }
    add_text(lines, text.substr(done), Ink::plain);
    if (lines.back().empty()) {
        lines.pop_back();
    }
    return lines;
}

std::vector<Line> highlight(std::string_view source, std::string_view language) {
    if (is_listed(" c h cpp hpp cc cxx c++ ", to_lower(language))) {
        return highlight(source);
    }
    std::vector<Line> lines;
    for (const std::string_view line : split_lines(source)) {
        lines.push_back({{expand_tabs(line)}});
    }
    return lines;
}

}  // namespace lockstep
