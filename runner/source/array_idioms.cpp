#include "source/array_idioms.hpp"

#include "base/lists.hpp"
#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

/// Watches the members of structures go by.
class MemberScanner {
public:
    void take(const CToken& token) {
        if (token.directive != 0) return;
        const std::string_view text = token.text;
        const bool in_record = !scopes_.empty() && scopes_.back();
        if (text == "[" && previous_ != "]") array_ = previous_;
        const bool is_of_one = before_previous_ == "[" && text == "]" &&
                               is_one_of(previous_, {"0", "1", "ANYSIZE_ARRAY"});
        const bool is_last = before_previous_ == "]" && previous_ == ";" && text == "}";
        if (in_record && (is_of_one || is_last)) add_once(found_, std::string(array_));

        if (text == "{") scopes_.push_back(names_record_ && !is_one_of(previous_, {")", "="}));
        if (text == "}" && !scopes_.empty()) scopes_.pop_back();
        if (is_one_of(text, {"{", "}", ";"})) names_record_ = false;
        if (is_one_of(text, {"struct", "class", "union"})) names_record_ = true;
        before_previous_ = previous_;
        previous_ = text;
    }

    [[nodiscard]] const std::vector<std::string>& found() const { return found_; }

private:
    std::vector<bool> scopes_;  ///< for each open brace, whether it began a structure
    bool names_record_ = false;
    std::vector<std::string> found_;
    std::string_view array_;  ///< the last name before a bracket
    std::string_view previous_;
    std::string_view before_previous_;
};

}  // namespace

std::vector<std::string> extensible_members(std::string_view source) {
    MemberScanner scanner;
    for_each_c_token(source, [&](const CToken& token) { scanner.take(token); });
    return scanner.found();
}

std::vector<std::string> macros_using(std::string_view source,
                                      const std::vector<std::string>& names) {
    std::vector<std::string> macros;
    CToken previous;
    CToken macro;
    for_each_c_token(source, [&](const CToken& token) {
        if (previous.directive != 0 && previous.text == "define") macro = token;
        if (token.directive != 0 && token.directive == macro.directive &&
            is_one_of(token.text, names))
            add_once(macros, std::string(macro.text));
        previous = token;
    });
    return macros;
}

std::vector<int> lines_using(std::string_view source, const std::vector<std::string>& names) {
    std::vector<int> lines;
    bool is_using = false;
    for_each_c_token(source, [&](const CToken& token) {
        if (token.directive != 0) return;
        is_using = is_using || is_one_of(token.text, names);
        if (is_using && (lines.empty() || lines.back() != token.line)) lines.push_back(token.line);
        if (is_one_of(token.text, {";", "{"})) is_using = false;
    });
    return lines;
}

std::vector<int> row_address_lines(std::string_view source) {
    const std::vector<CToken> tokens = tokenize_c(source);
    const auto is = [&](std::size_t index, std::string_view text) {
        return index < tokens.size() && tokens[index].text == text;
    };
    std::vector<int> lines;
    for (std::size_t start = 0; start < tokens.size(); ++start) {
        if (!is(start, "&")) continue;
        std::size_t end = start + 1;
        while (is(end, "(")) ++end;
        bool starts_row = false;
        for (; end < tokens.size(); ++end) {
            if (is(end, "[")) {
                starts_row = is(end - 1, "]") && is(end + 1, "0") && is(end + 2, "]");
                end = closing_bracket(tokens, end);
            } else if (tokens[end].kind != CToken::Kind::word &&
                       !is_one_of(tokens[end].text, {".", "->", "::"})) {
                break;
            }
        }
        if (!starts_row || end > tokens.size()) continue;
        for (int line = tokens[start].line; line <= tokens[end - 1].line; ++line)
            lines.push_back(line);
    }
    return lines;
}

}  // namespace lockstep
