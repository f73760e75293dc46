#include "audit/scanner/preprocessor.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::audit {
namespace {

constexpr std::size_t tokens_in_a_batch = 1 << 15;
/// More than the 64 handles of a wait take, with their commas.
constexpr std::size_t longest_table = 256;

/// In this order, "and" is the lesser of two values and "or" the greater.
enum class Truth { no, unknown, yes };

Truth negate(Truth truth) {
    if (truth == Truth::unknown) {
        return truth;
    }
    return truth == Truth::yes ? Truth::no : Truth::yes;
}

Truth on_windows(std::string_view macro) {
    if (is_one_of(macro, {"_WIN32", "WIN32", "true", "TRUE"})) {
        return Truth::yes;
    }
    const bool foreign = is_one_of(
        macro, {"__linux__", "__APPLE__", "__FreeBSD__", "__ANDROID__", "false", "FALSE"});
    return foreign ? Truth::no : Truth::unknown;
}

Truth evaluate(const Tokens& line, Range range, int depth);

Truth evaluate_term(const Tokens& line, Range range, int depth) {
    if (range.empty() || depth > deepest_nesting) {
        return Truth::unknown;
    }
    const Token& first = line[range.begin];
    if (first.text == "!" || first.text == "defined") {
        const Truth rest = evaluate_term(line, {range.begin + 1, range.end}, depth + 1);
        return first.text == "!" ? negate(rest) : rest;
    }
    if (line.after(range.begin) != range.end) {
        return Truth::unknown;
    }
    if (line.opens(range.begin)) {
        return evaluate(line, line.inside(range.begin), depth + 1);
    }
    if (first.kind == TokenKind::number) {
        const bool zero = first.text.find_first_not_of("0xXuUlL") == std::string_view::npos;
        return zero ? Truth::no : Truth::yes;
    }
    return on_windows(first.text);
}

Truth evaluate(const Tokens& line, Range range, int depth) {
    Truth any = Truth::no;
    for (std::size_t at = range.begin; at <= range.end;) {
        const std::size_t clause_end = line.find({at, range.end}, "||");
        Truth all = Truth::yes;
        while (at <= clause_end) {
            const std::size_t term_end = line.find({at, clause_end}, "&&");
            all = std::min(all, evaluate_term(line, {at, term_end}, depth));
            at = term_end + 1;
        }
        any = std::max(any, all);
    }
    return any;
}

class Preprocessor {
public:
    Preprocessor(const TokenHandler& on_code, const TokenHandler& on_define)
        : on_code_(on_code), on_define_(on_define) {}

    void run(std::string_view source) {
        std::vector<Token> line;
        int line_start = 0;
        for_each_c_token(source, [&](const CToken& token) {
            if (token.directive != line_start) {
                directive(std::exchange(line, {}));
                line_start = token.directive;
            } else if (token.directive != 0) {
                line.push_back(compact(token));
            }
            if (token.directive == 0 && live()) {
                emit(compact(token));
            }
        });
        directive(std::move(line));
        on_code_(std::move(batch_));
    }

private:
    struct Conditional {
        long depth_at_start;
        bool live;
        bool settled;  ///< No later branch is wanted.
    };

    bool live() const { return conditionals_.empty() || conditionals_.back().live; }

    void directive(std::vector<Token> line) {
        if (line.empty()) {
            return;
        }
        const std::string_view name = line.front().text;
        line.erase(line.begin());
        if (name == "define" && live()) {
            on_define_(std::move(line));
        } else if (is_one_of(name, {"if", "ifdef", "ifndef"})) {
            conditionals_.push_back({depth_, false, !live()});
            enter_branch(name, Tokens(std::move(line)));
        } else if (conditionals_.empty()) {
            return;
        } else if (name == "endif") {
            conditionals_.pop_back();
        } else if (is_one_of(name, {"else", "elif", "elifdef", "elifndef"})) {
            enter_branch(name, Tokens(std::move(line)));
        }
    }

    void enter_branch(std::string_view name, const Tokens& condition) {
        Truth truth = name == "else" ? Truth::yes : evaluate(condition, condition.all(), 0);
        if (name == "ifndef" || name == "elifndef") {
            truth = negate(truth);
        }
        Conditional& conditional = conditionals_.back();
        conditional.settled = conditional.settled || depth_ != conditional.depth_at_start;
        conditional.live = !conditional.settled && truth != Truth::no;
        conditional.settled = conditional.settled || truth == Truth::yes;
    }

    void emit(const Token& token) {
        const char symbol = token.kind == TokenKind::punctuation ? token.text[0] : '\0';
        if (symbol == '{' && depth_ == 0) {
            in_function_ = !batch_.empty() && batch_.back().text == ")";
        }
        if (symbol == ',' && table_tokens_ > longest_table && drop_last_entry()) {
            return;
        }
        note_table(token, symbol);
        batch_.push_back(token);
        depth_ += symbol == '{' || symbol == '(' ? 1 : 0;
        depth_ -= symbol == '}' || symbol == ')' ? 1 : 0;
        const bool ends_declaration = symbol == ';' || (symbol == '}' && in_function_);
        if (depth_ == 0 && ends_declaration && batch_.size() >= tokens_in_a_batch) {
            on_code_(std::exchange(batch_, {}));
            table_tokens_ = 0;
        }
    }

    void note_table(const Token& token, char symbol) {
        if (symbol == '{' && !batch_.empty() && batch_.back().text == "=") {
            in_initialiser_ = true;
        }
        in_initialiser_ = in_initialiser_ && symbol != ';';
        const bool is_data = token.kind == TokenKind::punctuation
                                 ? is_one_of(token.text, {",", "-", "+", "|", "{", "}"})
                                 : token.kind != TokenKind::word || in_initialiser_;
        table_tokens_ = is_data ? table_tokens_ + 1 : 0;
    }

    /// The rest of a long table of data says nothing more, and may be millions of tokens.
    bool drop_last_entry() {
        long depth = 0;
        for (std::size_t length = 0; length < std::min(table_tokens_, 2 * longest_table);
             ++length) {
            const std::string_view text = batch_[batch_.size() - 1 - length].text;
            if (text == "," && depth == 0) {
                batch_.resize(batch_.size() - length);
                table_tokens_ -= length;
                return true;
            }
            depth += text == "}" ? 1 : 0;
            if (text == "{" && --depth < 0) {
                break;
            }
        }
        return false;
    }

    const TokenHandler& on_code_;
    const TokenHandler& on_define_;
    std::vector<Conditional> conditionals_;
    std::vector<Token> batch_;
    long depth_ = 0;
    bool in_function_ = false;
    bool in_initialiser_ = false;
    std::size_t table_tokens_ = 0;  ///< How many at the end of the batch are plain data.
};

}  // namespace

void preprocess(std::string_view source, const TokenHandler& on_code,
                const TokenHandler& on_define) {
    Preprocessor(on_code, on_define).run(source);
}

}  // namespace lockstep::audit
