#include "source/mends.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

struct Replacement {
    std::size_t token;
    std::string text;
};

/// `is_there` if the token `at` is in the mend's column, and not just on its line.
std::optional<Replacement> replacement_for(Mend::Kind kind, const std::vector<CToken>& tokens,
                                           std::size_t at, bool is_there) {
    const auto is = [&](std::size_t index, std::initializer_list<std::string_view> texts) {
        return index < tokens.size() &&
               std::find(texts.begin(), texts.end(), tokens[index].text) != texts.end();
    };
    const auto if_so = [](bool applies, std::size_t token, const std::string& text) {
        return applies ? std::optional(Replacement{token, text}) : std::nullopt;
    };
    const std::string word(tokens[at].text);
    const bool starts_name = is_there && tokens[at].kind == CToken::Kind::word &&
                             !is(at - 1, {"::", "typename"}) && word != "typename";
    switch (kind) {
        case Mend::Kind::missing_return:
            return if_so(is_there && word == "}" && tokens[at].directive == 0, at, "return {};}");
        case Mend::Kind::missing_typename:
            return if_so(starts_name, at, "typename " + word);
        case Mend::Kind::repeated_const:
            return if_so(is_there && word == "const", at, "     ");
        case Mend::Kind::false_for_null: {
            const std::size_t operand = is(at, {"==", "!="}) ? at + 1 : at;
            return if_so(is_there && is(operand, {"false"}), operand, "0    ");
        }
        case Mend::Kind::ordered_null:
            return if_so(is_there && is(at, {"<", "<=", ">", ">="}) && is(at + 1, {"0", "NULL"}),
                         at + 1, "(void*)0");
        case Mend::Kind::ambiguous_name:
            return if_so(starts_name, at, " ::" + word);
        case Mend::Kind::null_for_pure:
            return if_so(word == "NULL" && is(at - 1, {"="}) && is(at + 1, {";"}), at, "0   ");
        case Mend::Kind::scoped_macro:
            return if_so(word == "::" && is(at + 1, {"YieldProcessor", "HRESULT_FROM_WIN32",
                                                     "_ReadWriteBarrier", "_mm_pause", "PtrToInt",
                                                     "PtrToUlong", "IntToPtr", "ULongToPtr"}),
                         at, "  ");
        case Mend::Kind::extra_operand: {
            const int directive = tokens[at].directive;
            const bool is_last = at + 1 == tokens.size() || tokens[at + 1].directive != directive;
            return if_so(is_there && directive != 0 && is_last, at, " ");
        }
    }
    return std::nullopt;
}

}  // namespace

std::string with_mend(std::string_view source, const Mend& mend) {
    std::string changed(source);
    const std::vector<CToken> tokens = tokenize_c(source);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].line != mend.line) continue;
        const std::size_t line_start = source.rfind('\n', tokens[at].offset) + 1;
        const bool is_there = static_cast<int>(tokens[at].offset - line_start) + 1 == mend.column;
        if (const auto found = replacement_for(mend.kind, tokens, at, is_there)) {
            const CToken& token = tokens[found->token];
            return changed.replace(token.offset, token.text.size(), found->text);
        }
    }
    return changed;
}

}  // namespace lockstep
