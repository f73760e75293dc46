#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/lists.hpp"
#include "source/c_tokens.hpp"

namespace lockstep::audit {

using TokenKind = CToken::Kind;

/// Half the size of a CToken.
struct Token {
    std::string_view text;  ///< Points into the source, which must outlive it.
    std::uint32_t line = 0;
    TokenKind kind = TokenKind::punctuation;
};

inline Token compact(const CToken& token) {
    return {token.text, static_cast<std::uint32_t>(token.line), token.kind};
}

/// How deeply the parsers follow brackets and statements. It bounds their use of the stack.
constexpr int deepest_nesting = 100;

/// Token positions from `begin` up to but not including `end`.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin >= end; }
};

/// Whether a name has no lower-case letter, as those of macros and constants do not.
bool is_upper_case(std::string_view name);

/// Tokens whose brackets are paired. A position past either end reads as an empty token, and a
/// bracket with no partner as an ordinary symbol.
class Tokens {
public:
    explicit Tokens(std::vector<Token> tokens);

    Range all() const { return {0, tokens_.size()}; }
    const Token& operator[](std::size_t at) const {
        return at < tokens_.size() ? tokens_[at] : nothing_;
    }
    std::string_view text(std::size_t at) const { return (*this)[at].text; }
    bool is_word(std::size_t at) const { return (*this)[at].kind == TokenKind::word; }
    bool opens(std::size_t at) const { return at < partners_.size() && partners_[at] != 0; }
    bool opens(std::size_t at, char bracket) const { return opens(at) && text(at)[0] == bracket; }

    /// The position after this token, or after the whole group if it opens one.
    std::size_t after(std::size_t at) const { return opens(at) ? partners_[at] + 1 : at + 1; }

    /// What lies between the bracket at `at` and its partner.
    Range inside(std::size_t at) const { return {at + 1, opens(at) ? partners_[at] : at + 1}; }

    /// The first `wanted` outside any brackets, or the end of the range.
    std::size_t find(Range range, std::string_view wanted) const;

    /// The position after the template arguments that begin at `at`, or `at` if none do.
    std::size_t after_angles(std::size_t at) const;

    /// The pieces between the commas that are outside brackets and template arguments.
    std::vector<Range> split(Range range) const;

private:
    std::vector<Token> tokens_;
    std::vector<std::uint32_t> partners_;
    Token nothing_;
};

}  // namespace lockstep::audit
