#include "audit/scanner/declarations.hpp"

#include <algorithm>

#include "audit/scanner/facts.hpp"
#include "audit/scanner/vocabulary.hpp"

namespace lockstep::audit {
namespace {

constexpr std::size_t most_words = 12;

bool is_qualifier(std::string_view word) {
    return is_one_of(word, {"const", "CONST", "static", "extern", "volatile", "typedef", "mutable",
                            "inline", "constexpr", "register", "struct", "class", "union", "enum",
                            "typename", "thread_local", "virtual", "restrict", "__restrict"});
}

bool starts_something_else(std::string_view word) {
    return is_one_of(word, {"return", "delete", "new", "throw", "goto", "else", "case", "using",
                            "friend", "operator", "template", "namespace", "sizeof", "co_await"});
}

bool holds_its_argument(std::string_view type) {
    return is_one_of(type, {"array", "vector", "deque", "list", "optional", "unique_ptr",
                            "shared_ptr", "CComPtr", "ComPtr", "CAutoPtr"});
}

/// A name such as `wil::srwlock` or `std::array<HANDLE, 2>`.
struct Name {
    std::size_t last = 0;  ///< The position of its last word.
    std::size_t end = 0;
    bool is_qualified = false;
};

Name read_name(const Tokens& tokens, std::size_t at) {
    Name name{at, tokens.after_angles(at + 1), false};
    while (tokens.text(name.end) == "::" && tokens.is_word(name.end + 1)) {
        name = {name.end + 1, tokens.after_angles(name.end + 2), true};
    }
    return name;
}

std::string spell(const Tokens& tokens, const Name& name) {
    std::string text;
    if (name.is_qualified && tokens.is_word(name.last - 2)) {
        text.append(tokens.text(name.last - 2)).append("::");
    }
    return text.append(tokens.text(name.last));
}

/// The words, stars and ampersands that open a declaration.
struct Head {
    std::vector<Name> names;
    bool is_pointer = false;
    std::size_t end = 0;
};

/// Whether the word at `at` and its brackets are an annotation, such as `__declspec(align(8))`.
bool is_annotation(const Tokens& tokens, std::size_t at, const Head& head) {
    if (!tokens.opens(at + 1, '(')) {
        return false;
    }
    const std::string_view word = tokens.text(at);
    const bool named_already = head.names.size() >= 2;
    return is_one_of(word, {"__declspec", "__attribute__", "alignas", "_Alignas"}) ||
           (tokens.is_word(tokens.after(at + 1)) && head.names.empty()) ||
           (is_upper_case(word) && (named_already || tokens.is_word(tokens.after(at + 1))));
}

Head read_head(const Tokens& tokens, Range range, Declaration& declaration) {
    Head head;
    std::size_t at = range.begin;
    while (at < range.end && head.names.size() < most_words) {
        const std::string_view text = tokens.text(at);
        if (is_qualifier(text)) {
            declaration.is_typedef |= text == "typedef";
            declaration.is_static |= text == "static";
            declaration.is_extern |= text == "extern";
            declaration.is_volatile |= text == "volatile";
            at += text == "extern" && tokens[at + 1].kind == TokenKind::literal ? 2 : 1;
        } else if (is_one_of(text, {"*", "&", "&&"}) && !head.names.empty()) {
            head.is_pointer = true;
            ++at;
        } else if (text == "::" || (text == "[" && tokens.text(at + 1) == "[")) {
            at = tokens.after(at);
        } else if (!tokens.is_word(at) || starts_something_else(text)) {
            break;
        } else if (is_annotation(tokens, at, head) && find_function(text).empty()) {
            at = tokens.after(at + 1);
        } else {
            head.names.push_back(read_name(tokens, at));
            at = head.names.back().end;
        }
    }
    head.end = at;
    return head;
}

/// Reads what follows a declarator's name. False if no declarator goes on like that.
bool read_tail(const Tokens& tokens, Range range, Declarator& declarator) {
    std::size_t at = range.begin;
    while (at < range.end && tokens.opens(at, '[')) {
        at = tokens.after(at);
    }
    if (at >= range.end || tokens.text(at) == ":") {
        return true;
    }
    if (tokens.text(at) == "=") {
        declarator.initialiser = {at + 1, range.end};
    } else if (tokens.opens(at, '{') && at != range.begin) {
        declarator.initialiser = {at, range.end};
    } else if (tokens.opens(at)) {
        declarator.arguments = tokens.inside(at);
        declarator.has_parentheses = tokens.opens(at, '(');
    } else {
        return tokens.is_word(at) && !starts_something_else(tokens.text(at));
    }
    return true;
}

/// Which of the names is the type. Macros may stand on either side of it.
std::size_t choose_type(const Tokens& tokens, const std::vector<Name>& names) {
    for (std::size_t i = 0; i + 1 < names.size(); ++i) {
        if (find_type(spell(tokens, names[i])) != nullptr ||
            tokens.text(names[i].last) == "HANDLE") {
            return i;
        }
    }
    return names.size() - 2;
}

/// The name of the variable, which is the last unless that one looks like a macro.
const Name& choose_name(const Tokens& tokens, const std::vector<Name>& names, std::size_t type) {
    for (std::size_t i = names.size() - 1; i > type; --i) {
        if (!is_upper_case(tokens.text(names[i].last))) {
            return names[i];
        }
    }
    return names.back();
}

/// `R (*name)(parameters)`
std::optional<Declarator> read_function_pointer(const Tokens& tokens, std::size_t at) {
    const std::size_t name = tokens.inside(at).end - 1;
    if (!tokens.opens(at, '(') || !tokens.opens(tokens.after(at), '(') || !tokens.is_word(name) ||
        tokens.text(name - 1) != "*") {
        return std::nullopt;
    }
    Declarator declarator;
    declarator.name = name;
    declarator.is_pointer = true;
    return declarator;
}

}  // namespace

std::vector<Declarator> read_declarators(const Tokens& tokens, Range range) {
    std::vector<Declarator> declarators;
    for (const Range piece : tokens.split(range)) {
        Declarator declarator;
        std::size_t at = piece.begin;
        while (at < piece.end && is_one_of(tokens.text(at), {"*", "&", "const", "FAR"})) {
            declarator.is_pointer |= !tokens.is_word(at++);
        }
        declarator.name = at;
        if (at < piece.end && tokens.is_word(at) &&
            read_tail(tokens, {at + 1, piece.end}, declarator)) {
            declarators.push_back(declarator);
        }
    }
    return declarators;
}

std::optional<Declaration> read_declaration(const Tokens& tokens, Range range) {
    Declaration declaration;
    const Head head = read_head(tokens, range, declaration);
    if (head.names.empty() || head.end > range.end) {
        return std::nullopt;
    }
    if (const auto pointer = read_function_pointer(tokens, head.end)) {
        declaration.declarators.push_back(*pointer);
        return declaration;
    }
    if (head.names.size() < 2) {
        return std::nullopt;
    }
    const std::size_t type_index = choose_type(tokens, head.names);
    const Name& name = choose_name(tokens, head.names, type_index);
    const std::size_t first_end = tokens.split({head.end, range.end + 1}).front().end;

    Declarator first;
    first.name = name.last;
    first.is_pointer = head.is_pointer;
    first.is_qualified = name.is_qualified;
    if (!read_tail(tokens, {head.end, std::min(first_end, range.end)}, first) ||
        (first.has_parentheses && !find_function(tokens.text(first.name)).empty())) {
        return std::nullopt;
    }

    Name type = head.names[type_index];
    while (holds_its_argument(tokens.text(type.last)) && tokens.text(type.last + 1) == "<" &&
           tokens.is_word(type.last + 2)) {
        type = read_name(tokens, type.last + 2);
        declaration.is_held = true;
        first.is_pointer |= tokens.text(type.end) == "*";
    }
    declaration.type = spell(tokens, type);
    declaration.declarators = read_declarators(tokens, {first_end + 1, range.end});
    declaration.declarators.insert(declaration.declarators.begin(), first);
    return declaration;
}

}  // namespace lockstep::audit
