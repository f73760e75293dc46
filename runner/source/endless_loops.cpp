#include "source/endless_loops.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

class LoopFinder {
public:
    explicit LoopFinder(std::string_view source) : tokens_(tokenize_c(source)) {
        const auto is_directive = [](const CToken& token) { return token.directive != 0; };
        tokens_.erase(std::remove_if(tokens_.begin(), tokens_.end(), is_directive), tokens_.end());
    }

    /// Where in the source the condition of each such loop begins, or would.
    std::vector<const CToken*> conditions(EndlessLoops which) const {
        std::vector<const CToken*> found;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const bool is_do = is(at, {"do"}) && is(at + 1, {"{"});
            const std::size_t head = is_do ? closing_bracket(tokens_, at + 1) + 1 : at;
            const std::optional<std::size_t> condition = true_condition(head);
            if (!condition) continue;
            const std::size_t body = is_do ? at + 1 : closing_bracket(tokens_, head + 1) + 1;
            if (!is_do && ends_do(head, body)) continue;
            if (which == EndlessLoops::unconditional || !has_exit(body))
                found.push_back(&tokens_[*condition]);
        }
        std::sort(found.begin(), found.end());
        return found;
    }

    /// The first token of each `for (i = 0; i < BOUND; ++i)`'s bound, and the semicolon after it.
    std::vector<std::pair<const CToken*, const CToken*>> bounds_of_repeats() const {
        std::vector<std::pair<const CToken*, const CToken*>> found;
        for (std::size_t head = 0; head < tokens_.size(); ++head) {
            if (!is(head, {"for"}) || !is(head + 1, {"("})) continue;
            const std::size_t close = closing_bracket(tokens_, head + 1);
            std::size_t test = head + 2;
            while (test < close && !is(test - 1, {";"})) ++test;
            const std::size_t end = close - 3;
            if (close == tokens_.size() || test + 2 >= end) continue;
            const std::string_view count = tokens_[test].text;
            const bool counts_up = is(test - 4, {count}) && is(test - 3, {"="}) &&
                                   is(test - 2, {"0", "1"}) && is(test + 1, {"<", "<="}) &&
                                   is(end, {";"}) && uses({count}, end, close) &&
                                   uses({"++"}, end, close);
            const std::size_t body = close + 1;
            if (counts_up && !uses({"&&", "||", ",", "?"}, test, end) &&
                !uses({count}, body, end_of_statement(body)) && !has_exit(body))
                found.emplace_back(&tokens_[test + 2], &tokens_[end]);
        }
        return found;
    }

private:
    bool uses(std::initializer_list<std::string_view> texts, std::size_t at,
              std::size_t end) const {
        while (at < end && !is(at, texts)) ++at;
        return at < end;
    }

    bool is(std::size_t at, std::initializer_list<std::string_view> texts) const {
        return at < tokens_.size() &&
               std::find(texts.begin(), texts.end(), tokens_[at].text) != texts.end();
    }

    std::size_t after(std::size_t at) const {
        return (is(at, {"(", "[", "{"}) ? closing_bracket(tokens_, at) : at) + 1;
    }

    std::optional<std::size_t> true_condition(std::size_t head) const {
        if (!is(head, {"while", "for"}) || !is(head + 1, {"("})) return std::nullopt;
        std::size_t at = head + 2;
        if (is(head, {"for"})) {
            while (at < tokens_.size() && !is(at, {";", ")"})) at = after(at);
            if (!is(at++, {";"})) return std::nullopt;
            if (is(at, {";"})) return at;
        }
        const bool is_true = is(at, {"1", "true", "TRUE"}) && is(at + 1, {")", ";"});
        return is_true ? std::optional(at) : std::nullopt;
    }

    /// Whether this `while` is the end of a do loop, not an empty loop after some other block.
    bool ends_do(std::size_t head, std::size_t body) const {
        if (!is(head, {"while"}) || !is(body, {";"}) || !is(head - 1, {"}"})) return false;
        int depth = 0;
        for (std::size_t at = head - 1; at > 0; --at) {
            depth += is(at, {"}"}) ? 1 : 0;
            if (is(at, {"{"}) && --depth == 0) return is(at - 1, {"do"});
        }
        return false;
    }

    std::size_t end_of_statement(std::size_t at) const {
        while (at < tokens_.size()) {
            const bool ends = is(at, {";", "{"});
            at = after(at);
            if (ends && !is(at, {"else"})) break;
        }
        return std::min(at, tokens_.size());
    }

    bool has_exit(std::size_t body) const {
        std::size_t inner_end = 0;  // of the loop or switch that a break would leave instead
        const std::size_t end = end_of_statement(body);
        for (std::size_t at = body; at < end; ++at) {
            if (at >= inner_end && is(at, {"for", "while", "do", "switch"}))
                inner_end = end_of_statement(at);
            if (at >= inner_end && is(at, {"break"})) return true;
            if (is(at, {"return", "goto", "throw", "__leave", "exit", "ExitProcess", "ExitThread",
                        "_endthread", "_endthreadex", "pthread_exit"})) {
                return true;
            }
        }
        return false;
    }

    std::vector<CToken> tokens_;
};

}  // namespace

std::string with_rounds_counted(std::string_view source, EndlessLoops which) {
    if (which == EndlessLoops::none) return std::string(source);
    const LoopFinder finder(source);
    std::string text;
    std::size_t copied = 0;
    if (which == EndlessLoops::repeating) {
        for (const auto& [bound, end] : finder.bounds_of_repeats()) {
            if (bound->offset < copied) continue;
            text.append(source.substr(copied, bound->offset - copied))
                .append("lockstep___repeats(");
            text.append(source.substr(bound->offset, end->offset - bound->offset)).append(")");
            copied = end->offset;
        }
        return text.append(source.substr(copied));
    }
    for (const CToken* condition : finder.conditions(which)) {
        text.append(source.substr(copied, condition->offset - copied));
        text.append("lockstep___round()");
        copied = condition->offset + (condition->text == ";" ? 0 : condition->text.size());
    }
    return text.append(source.substr(copied));
}

}  // namespace lockstep
