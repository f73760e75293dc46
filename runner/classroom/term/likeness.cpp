#include "classroom/term/likeness.hpp"

#include <cctype>
#include <map>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "checking/hosted_program.hpp"
#include "source/c_tokens.hpp"

namespace lockstep::classroom {
namespace {

bool is_keyword(std::string_view word) {
    constexpr std::string_view keywords =
        " _Atomic _Thread_local alignas auto bool break case catch char class const constexpr "
        "continue "
        "default define delete do double elif else endif enum explicit extern false float for goto "
        "if "
        "ifdef ifndef inline int long mutable namespace new noexcept nullptr operator override "
        "private public return short signed sizeof static std struct switch template this "
        "thread_local throw true try typedef typename union unsigned using void volatile while ";
    return contains(keywords, " " + std::string(word) + " ");
}

bool selects_a_member(std::string_view token) {
    return token == "." || token == "->" || token == "::";
}

/// Writes a program with each of its own names replaced by a number, in order of appearance. Each
/// function numbers its parameters and variables afresh.
class Normaliser {
public:
    explicit Normaliser(std::string_view source) {
        for (const CToken& token : tokenize_c(source)) {
            if (token.kind == CToken::Kind::header_name) {
                while (!tokens_.empty() && tokens_.back().directive == token.directive)
                    tokens_.pop_back();
                continue;
            }
            if (tokens_.empty() || !selects_a_member(tokens_.back().text)) bare_.insert(token.text);
            tokens_.push_back(token);
        }
    }

    std::string text() {
        std::string text;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            follow_scope(at);
            const bool is_own = tokens_[at].kind == CToken::Kind::word && !is_given(at);
            text += (is_own ? number_of(at) : std::string(tokens_[at].text)) + " ";
        }
        return text;
    }

private:
    [[nodiscard]] std::string_view before(std::size_t at) const {
        return at == 0 ? "" : tokens_[at - 1].text;
    }

    /// The language's, the library's or Windows'.
    [[nodiscard]] bool is_given(std::size_t at) const {
        const std::string word(tokens_[at].text);
        const bool is_of_std = before(at) == "::" && before(at - 1) == "std";
        if (is_keyword(word) || is_of_std || bare_.count(word) == 0) return true;
        const bool is_called = at + 1 < tokens_.size() && tokens_[at + 1].text == "(";
        const bool is_capital = std::isupper(static_cast<unsigned char>(word[0])) != 0;
        return (is_called || is_capital) &&
               (model_files().is_windows_name(word) || model_files().is_portable_name(word));
    }

    void follow_scope(std::size_t at) {
        const std::string_view token = tokens_[at].text;
        if (token == "(") ++parentheses_;
        if (token == ")") --parentheses_;
        const bool follows_head =
            before(at) == ")" || before(at) == "const" || before(at) == "noexcept";
        if (token == "{" && (body_depth_ > 0 || follows_head)) ++body_depth_;
        if (token == "}" && body_depth_ > 0) --body_depth_;
        if (body_depth_ == 0 && (token == "}" || token == ";")) locals_.clear();
    }

    std::string number_of(std::size_t at) {
        const std::string_view word = tokens_[at].text;
        const bool is_inside = body_depth_ > 0 || parentheses_ > 0;
        const bool is_local =
            is_inside && !selects_a_member(before(at)) && globals_.count(word) == 0;
        auto& names = is_local ? locals_ : globals_;
        return (is_local ? "$" : "@") +
               std::to_string(names.emplace(word, names.size()).first->second);
    }

    std::vector<CToken> tokens_;
    std::set<std::string_view> bare_;  ///< a member that never stands alone is declared elsewhere
    std::map<std::string_view, std::size_t> globals_;
    std::map<std::string_view, std::size_t> locals_;
    int parentheses_ = 0;
    int body_depth_ = 0;
};

}  // namespace

std::string likeness(std::string_view source) {
    return Hasher().add(Normaliser(source).text()).hex();
}

std::string likeness(const std::vector<SourceFile>& sources) {
    std::string all;
    for (const SourceFile& source : sources) all += source.text + "\n";
    return sources.empty() ? "" : likeness(all);
}

}  // namespace lockstep::classroom
