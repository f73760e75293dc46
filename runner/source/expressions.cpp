#include "source/expressions.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

using namespace std::string_view_literals;
using Tokens = std::vector<CToken>;

/// A variable with its members and subscripts, such as `q->slots[i].value`.
struct Path {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string_view last_name;
    std::string_view method;  ///< when the path is followed by `.method(`
};

std::string_view text_at(const Tokens& tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : "";
}

bool is_word(const Tokens& tokens, std::size_t index) {
    return index < tokens.size() && tokens[index].kind == CToken::Kind::word;
}

bool is_member_access(std::string_view text) {
    return text == "." || text == "->" || text == "::";
}

Path path_from(const Tokens& tokens, std::size_t first) {
    Path path{first, first + 1, tokens[first].text, {}};
    while (path.end < tokens.size()) {
        const std::string_view next = tokens[path.end].text;
        if (next == "[") {
            path.end = std::min(closing_bracket(tokens, path.end) + 1, tokens.size());
        } else if (!is_member_access(next) || !is_word(tokens, path.end + 1)) {
            break;
        } else if (next != "::" && text_at(tokens, path.end + 2) == "(") {
            path.method = tokens[path.end + 1].text;
            break;
        } else {
            path.last_name = tokens[path.end + 1].text;
            path.end += 2;
        }
    }
    return path;
}

std::vector<Path> paths_in(const Tokens& tokens) {
    std::vector<Path> paths;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (is_word(tokens, i) && (i == 0 || !is_member_access(tokens[i - 1].text))) {
            paths.push_back(path_from(tokens, i));
        }
    }
    return paths;
}

std::string spelled(const Tokens& tokens, const Path& path) {
    std::string text;
    for (std::size_t i = path.first; i < path.end; ++i) text += tokens[i].text;
    return starts_with(text, "this->") ? text.substr("this->"sv.size()) : text;
}

std::string only(const std::set<std::string>& names) {
    return names.size() == 1 ? *names.begin() : "";
}

/// Each argument of the bracket at `open`, if it is a path behind casts and `&`; otherwise empty.
std::vector<std::string> arguments_at(const Tokens& tokens, std::size_t open) {
    std::vector<std::string> arguments;
    const std::size_t close = closing_bracket(tokens, open);
    for (std::size_t i = open + 1; i < close; ++i) {
        while (text_at(tokens, i) == "&" || text_at(tokens, i) == "(") {
            i = text_at(tokens, i) == "&" ? i + 1 : closing_bracket(tokens, i) + 1;
        }
        arguments.emplace_back();
        if (is_word(tokens, i)) {
            const Path path = path_from(tokens, i);
            i = path.end;
            if (i == close || text_at(tokens, i) == ",") arguments.back() = spelled(tokens, path);
        }
        for (; i < close && tokens[i].text != ","; ++i) {
            if (contains("([{", tokens[i].text)) i = closing_bracket(tokens, i);
        }
    }
    return arguments;
}

/// The opening bracket of a declaration or a temporary of the type named at `index`.
std::size_t constructor_bracket(const Tokens& tokens, std::size_t index) {
    while (index < tokens.size() && !contains("({;", tokens[index].text)) ++index;
    return index;
}

bool is_lock(std::string_view kind) {
    return contains(kind, "mutex") || contains(kind, "lock") || contains(kind, "section");
}

/// Whether `word` is the API function `call`, perhaps with an A, W or Ex.
bool names_call(std::string_view word, std::string_view call) {
    static constexpr std::array endings = {""sv, "A"sv, "W"sv, "Ex"sv, "ExA"sv, "ExW"sv};
    const auto extends = [](std::string_view longer, std::string_view shorter) {
        return starts_with(longer, shorter) && is_one_of(longer.substr(shorter.size()), endings);
    };
    return !call.empty() && (extends(word, call) || extends(call, word));
}

std::string argument_of_call(const Tokens& tokens, std::string_view call, std::string_view kind) {
    if (contains(call, "Multiple") || contains(call, "SignalObject")) return "";
    const bool names_its_lock = starts_with(call, "SleepCondition") || contains(call, "cond_");
    const std::size_t position =
        (names_its_lock && is_lock(kind)) || contains(call, "WhenCallbackReturns") ? 1 : 0;
    std::set<std::string> names;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        // The Interlocked family has many spellings of one operation.
        const bool matches = names_call(tokens[i].text, call) ||
                             (contains(tokens[i].text, "Interlocked") && !is_lock(kind));
        if (!matches || text_at(tokens, i + 1) != "(") continue;
        if (i > 0 && is_member_access(tokens[i - 1].text)) continue;
        const std::vector<std::string> arguments = arguments_at(tokens, i + 1);
        names.insert(position < arguments.size() ? arguments[position] : "");
    }
    return only(names);
}

std::string guarded_mutex(const Tokens& tokens) {
    static constexpr std::array guards = {"lock_guard"sv, "unique_lock"sv, "scoped_lock"sv,
                                          "shared_lock"sv};
    std::set<std::string> names;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!is_one_of(tokens[i].text, guards)) continue;
        for (const std::string& name : arguments_at(tokens, constructor_bracket(tokens, i))) {
            if (!starts_with(name, "std::")) names.insert(name);
        }
    }
    return only(names);
}

bool method_suits(std::string_view method, std::string_view kind) {
    static constexpr std::array atomic_prefixes = {
        "load"sv, "store"sv, "exchange"sv, "fetch_"sv, "compare_exchange"sv, "test_and_set"sv};
    if (contains(kind, "condition")) {
        return starts_with(method, "wait") || starts_with(method, "notify_");
    }
    if (is_lock(kind)) return contains(method, "lock");
    if (contains(kind, "future")) return method == "get" || starts_with(method, "wait");
    return std::any_of(atomic_prefixes.begin(), atomic_prefixes.end(),
                       [&](std::string_view prefix) { return starts_with(method, prefix); });
}

std::string receiver(const Tokens& tokens, std::string_view kind) {
    std::set<std::string> names;
    for (const Path& path : paths_in(tokens)) {
        if (method_suits(path.method, kind)) names.insert(spelled(tokens, path));
    }
    return only(names);
}

bool is_assigned(const Tokens& tokens, const Path& path) {
    static constexpr std::array operators = {"="sv,  "+="sv, "-="sv, "*="sv, "/="sv, "%="sv,
                                             "|="sv, "&="sv, "^="sv, "++"sv, "--"sv};
    const std::string_view before = path.first > 0 ? tokens[path.first - 1].text : "";
    const bool declared = path.first > 0 && is_word(tokens, path.first - 1) && before != "else";
    return !declared &&
           (is_one_of(text_at(tokens, path.end), operators) || before == "++" || before == "--");
}

bool mentions(std::string_view line, std::string_view name) {
    const Tokens tokens = tokenize_c(line);
    return std::any_of(tokens.begin(), tokens.end(),
                       [&](const CToken& token) { return token.text == name; });
}

bool has_method_called(const Tokens& /*tokens*/, const Path& path) {
    return !path.method.empty();
}

/// The one variable that every line mentions and that some line changes in the given way.
std::string changed_in_common(const std::vector<std::string>& lines,
                              bool (*is_changed)(const Tokens&, const Path&)) {
    std::set<std::string_view> last_names;
    std::string found;
    for (const std::string& line : lines) {
        const Tokens tokens = tokenize_c(line);
        for (const Path& path : paths_in(tokens)) {
            const bool in_all = std::all_of(lines.begin(), lines.end(), [&](const auto& other) {
                return mentions(other, path.last_name);
            });
            if (in_all && is_changed(tokens, path) && last_names.insert(path.last_name).second) {
                found = spelled(tokens, path);
            }
        }
    }
    return last_names.size() == 1 ? found : "";
}

/// `worker` of `workers_`.
std::string_view singular(std::string_view name) {
    if (name.size() > 1 && ends_with(name, "_")) name.remove_suffix(1);
    if (name.size() > 1 && ends_with(name, "s")) name.remove_suffix(1);
    return name;
}

}  // namespace

std::string assigned_expression(std::string_view line) {
    const Tokens tokens = tokenize_c(line);
    std::set<std::string> names;
    for (const Path& path : paths_in(tokens)) {
        if (text_at(tokens, path.end) != "=") continue;
        std::size_t value = path.end + 1;
        if (text_at(tokens, value) == "(") value = closing_bracket(tokens, value) + 1;
        if (!is_word(tokens, value)) continue;
        const std::string_view after = text_at(tokens, path_from(tokens, value).end);
        if (tokens[value].text == "new" || after == "(" || after == "<") {
            names.insert(spelled(tokens, path));
        }
    }
    return only(names);
}

std::string operand_expression(std::string_view line, std::string_view call,
                               std::string_view kind) {
    const Tokens tokens = tokenize_c(line);
    std::string name = argument_of_call(tokens, call, kind);
    if (name.empty() && is_lock(kind)) name = guarded_mutex(tokens);
    return name.empty() ? receiver(tokens, kind) : name;
}

std::string shared_variable(const std::vector<std::string>& lines) {
    const std::string assigned = changed_in_common(lines, is_assigned);
    return assigned.empty() ? changed_in_common(lines, has_method_called) : assigned;
}

std::string started_thread(std::string_view line) {
    const Tokens tokens = tokenize_c(line);
    std::set<std::string> names;
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (tokens[i].text == "thread" && is_word(tokens, i + 1) &&
            contains("({", tokens[i + 2].text)) {
            names.emplace(tokens[i + 1].text);
        }
    }
    if (!names.empty()) return only(names);
    for (const Path& path : paths_in(tokens)) {
        if (path.method == "emplace_back" || path.method == "push_back") {
            names.emplace(singular(path.last_name));
        }
    }
    return names.empty() ? assigned_expression(line) : only(names);
}

}  // namespace lockstep
