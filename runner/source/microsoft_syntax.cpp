#include "source/microsoft_syntax.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

class Rewriter {
public:
    explicit Rewriter(std::string_view source) : source_(source), tokens_(tokenize_c(source)) {}

    std::string run() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (is(i, "__try")) rewrite_try(i);
            if (is(i, "__in") || is(i, "__out")) replacements_[i] = "";
            if (is(i, "min") || is(i, "max")) rewrite_extreme(i);
            if (tokens_[i].kind == CToken::Kind::number) rewrite_number(i);
        }
        std::string result;
        std::size_t copied = 0;
        for (const auto& [index, text] : replacements_) {
            result.append(source_.substr(copied, tokens_[index].offset - copied)).append(text);
            copied = tokens_[index].offset + tokens_[index].text.size();
        }
        return result.append(source_.substr(copied));
    }

private:
    bool is(std::size_t index, std::string_view text) const {
        return index < tokens_.size() && tokens_[index].text == text;
    }

    /// The closing brace of the block at `index`, or the number of tokens if there is none.
    std::size_t block_end(std::size_t index) const {
        return is(index, "{") ? closing_bracket(tokens_, index) : tokens_.size();
    }

    void rewrite_try(std::size_t start) {
        const std::size_t handler = block_end(start + 1) + 1;
        const std::size_t end = block_end(handler + 1);
        if (!is(handler, "__finally") || end == tokens_.size()) return;
        // The handler becomes a function, in which a return would mean something else.
        for (std::size_t i = handler; i < end; ++i) {
            if (is(i, "return") || is(i, "goto")) return;
        }
        const std::string label = "(" + std::to_string(start) + ")";
        replacements_[start] = "LOCKSTEP_TRY" + label;
        replacements_[handler] = "LOCKSTEP_FINALLY" + label;
        replacements_[end] = "} LOCKSTEP_END_TRY" + label;
        // An inner block comes later, and claims its own again.
        for (std::size_t i = start; i < handler; ++i) {
            if (is(i, "__leave")) replacements_[i] = "LOCKSTEP_LEAVE" + label;
        }
    }

    void rewrite_extreme(std::size_t index) {
        if (index == 0 || !is(index + 1, "(")) return;
        const CToken& before = tokens_[index - 1];
        const bool is_declared = before.kind == CToken::Kind::word && before.text != "return";
        const bool is_qualified = before.text == "::" || before.text == "." || before.text == "->";
        if (is_declared || is_qualified || is(index + 2, ")") || is(index + 2, "{")) return;
        replacements_[index] = is(index, "min") ? "LOCKSTEP_MIN" : "LOCKSTEP_MAX";
    }

    void rewrite_number(std::size_t index) {
        const std::string number = to_lower(tokens_[index].text);
        if (ends_with(number, "i64")) replacements_[index] = replace_all(number, "i64", "ll");
    }

    std::string_view source_;
    std::vector<CToken> tokens_;
    std::map<std::size_t, std::string> replacements_;
};

}  // namespace

std::string without_microsoft_syntax(std::string_view source) {
    return Rewriter(source).run();
}

}  // namespace lockstep
