#include "benchmark/mutants.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>

#include "base/text.hpp"
#include "source/c_tokens.hpp"

namespace lockstep::benchmark {
namespace {

/// A line that holds one whole simple statement.
struct Statement {
    int line = 0;
    std::string function;
    std::string text;
};

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(), [&](auto part) { return contains(text, part); });
}

bool is_locking(std::string_view text) {
    return has_any(text, {"EnterCriticalSection", "LeaveCriticalSection", "AcquireSRWLock",
                          "ReleaseSRWLock", "lock_guard", "scoped_lock", "lock()"});
}

bool synchronises(std::string_view text) {
    return is_locking(text) ||
           has_any(text, {"Wake", "notify_", "SetEvent", "ResetEvent", "Release", "Wait", "wait(",
                          "Close", "Delete", "Destroy", "free(", "Free(", "Interlocked", "Post",
                          "Submit", "Resume", "join()"});
}

class Mutator {
public:
    explicit Mutator(std::string_view source) : lines_(split_lines(source)) {
        const std::vector<CToken> tokens = tokenize_c(source);
        std::size_t function_end = 0;
        std::string function;
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            if (tokens[i].directive != 0) continue;
            if (i > function_end && tokens[i].text == "(") {
                std::size_t body = closing_bracket(tokens, i) + 1;
                while (body < tokens.size() && tokens[body].kind == CToken::Kind::word) ++body;
                if (body >= tokens.size() || tokens[body].text != "{") continue;
                function = tokens[i - 1].text;
                function_end = closing_bracket(tokens, body);
            }
            if (i < function_end && tokens[i].line != tokens[i - 1].line)
                read_line(tokens, i, function);
            if (i < function_end) relax(tokens[i], function);
        }
    }

    std::vector<Mutant> mutants() {
        std::map<std::string, std::vector<const Statement*>> locking;
        for (std::size_t i = 0; i < statements_.size(); ++i) {
            const Statement& statement = statements_[i];
            if (is_locking(statement.text)) locking[statement.function].push_back(&statement);
            if (synchronises(statement.text) && !is_locking(statement.text)) {
                add(statement, "drop " + statement.text, {{statement.line, ";"}});
            }
            wake_one(statement);
            if (i > 0) swap(statements_[i - 1], statement);
        }
        for (const auto& [function, statements] : locking) {
            std::map<int, std::string> changes;
            for (const Statement* statement : statements) changes[statement->line] = ";";
            add(*statements.front(), "drop the locking", changes);
        }
        for (const Statement& loop : loops_) {
            add(loop, "`if` for " + loop.text, {{loop.line, "if" + loop.text.substr(5)}});
        }
        return std::move(mutants_);
    }

private:
    void read_line(const std::vector<CToken>& tokens, std::size_t first,
                   const std::string& function) {
        std::size_t last = first;
        while (last + 1 < tokens.size() && tokens[last + 1].line == tokens[first].line) ++last;
        const CToken& begin = tokens[first];
        const std::size_t length = tokens[last].offset + tokens[last].text.size() - begin.offset;
        const Statement statement{begin.line, function, std::string(begin.text.data(), length)};
        if (begin.text == "while") {
            loops_.push_back(statement);
        } else if (tokens[last].text == ";" && contains(";{}):", tokens[first - 1].text) &&
                   begin.text != "}" && !contains(statement.text, "return")) {
            statements_.push_back(statement);
        }
    }

    void relax(const CToken& token, const std::string& function) {
        constexpr std::string_view relaxed = "memory_order_relaxed";
        if (!starts_with(token.text, "memory_order_") || token.text == relaxed) return;
        std::string line(lines_[token.line - 1]);
        const std::string what =
            "relax " + std::string(token.text) + " in " + std::string(trim(line));
        line.replace(token.text.data() - lines_[token.line - 1].data(), token.text.size(), relaxed);
        add({token.line, function, ""}, what, {{token.line, line}});
    }

    void wake_one(const Statement& statement) {
        for (const auto& [all, one] :
             {std::pair("WakeAllConditionVariable", "WakeConditionVariable"),
              std::pair("WakeByAddressAll", "WakeByAddressSingle"),
              std::pair("notify_all", "notify_one")}) {
            if (!contains(statement.text, all)) continue;
            add(statement, "wake one in " + statement.text,
                {{statement.line, replace_all(statement.text, all, one)}});
        }
    }

    std::size_t indent_of(const Statement& statement) const {
        return lines_[statement.line - 1].find_first_not_of(" \t");
    }

    void swap(const Statement& first, const Statement& second) {
        const bool neighbours =
            second.line == first.line + 1 && indent_of(first) == indent_of(second);
        if (!neighbours || !(synchronises(first.text) || synchronises(second.text))) return;
        add(first, "swap " + first.text + " and " + second.text,
            {{first.line, second.text}, {second.line, first.text}});
    }

    void add(const Statement& at, const std::string& what,
             const std::map<int, std::string>& changes) {
        Mutant mutant{at.function + ": " + what, at.line, ""};
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            const auto change = changes.find(static_cast<int>(i) + 1);
            mutant.source.append(change == changes.end() ? lines_[i] : change->second).append("\n");
        }
        mutants_.push_back(std::move(mutant));
    }

    std::vector<std::string_view> lines_;
    std::vector<Statement> statements_;
    std::vector<Statement> loops_;
    std::vector<Mutant> mutants_;
};

}  // namespace

std::vector<Mutant> mutants_of(std::string_view source) {
    return Mutator(source).mutants();
}

}  // namespace lockstep::benchmark
