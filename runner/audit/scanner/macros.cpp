#include "audit/scanner/macros.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "audit/scanner/preprocessor.hpp"
#include "audit/scanner/tokens.hpp"
#include "audit/scanner/vocabulary.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

constexpr std::size_t deepest_expansion = 16;
constexpr std::size_t longest_pasted_word = 256;
constexpr long spare_tokens = 20'000;
constexpr long growth_allowed = 8;

/// The tree's own wrappers are not known yet, but their names give most of them away.
bool sounds_like_wrapper(std::string_view word) {
    const auto parts = {"Lock", "_lock", "_unlock", "Mutex", "mutex", "Wait"};
    return std::any_of(parts.begin(), parts.end(),
                       [&](const char* part) { return contains(word, part); });
}

/// The members that C structs share through a macro tell what `a->b.c` refers to, and a constant
/// may be an event's kind of reset, or its lack of a name. A bare name that stands for whole
/// statements would be taken for the type of what follows it.
bool is_informative(std::string_view definition) {
    return (contains(definition, ";") && !contains(definition, "(")) ||
           (ends_with(trim(definition), ";") && !starts_with(definition, "(")) ||
           is_one_of(trim(definition),
                     {"TRUE", "FALSE", "true", "false", "NULL", "nullptr", "INFINITE"});
}

std::vector<Token> tokens_of(std::string_view text) {
    std::vector<Token> tokens;
    for_each_c_token(text, [&](const CToken& token) { tokens.push_back(compact(token)); });
    return tokens;
}

std::vector<std::vector<Token>> arguments_in(const Tokens& code, Range range) {
    std::vector<std::vector<Token>> arguments;
    for (std::size_t at = range.begin; at <= range.end; ++at) {
        std::vector<Token>& argument = arguments.emplace_back();
        for (const std::size_t end = code.find({at, range.end}, ","); at < end; ++at) {
            argument.push_back(code[at]);
        }
    }
    return arguments;
}

/// What each parameter of a macro stands for in one use of it.
std::unordered_map<std::string_view, std::vector<Token>> bind(
    const Tokens& definition, const std::vector<std::vector<Token>>& arguments) {
    std::unordered_map<std::string_view, std::vector<Token>> bound;
    const std::vector<Range> parameters = definition.split(definition.inside(0));
    for (std::size_t i = 0; i < arguments.size() && !parameters.empty(); ++i) {
        const std::size_t name = parameters[std::min(i, parameters.size() - 1)].begin;
        std::vector<Token>& value =
            bound[definition.is_word(name) ? definition.text(name) : "__VA_ARGS__"];
        if (i >= parameters.size()) {
            value.push_back({",", 0, TokenKind::punctuation});
        }
        value.insert(value.end(), arguments[i].begin(), arguments[i].end());
    }
    return bound;
}

}  // namespace

void Macros::collect(std::string_view source, Id file, bool is_shared) {
    preprocess(
        source, [&](const std::vector<Token>& code) { note_typedefs(code); },
        [&](const std::vector<Token>& line) { define(line, file, is_shared); });
}

void Macros::define(const std::vector<Token>& line, Id file, bool is_shared) {
    // A tree that redefines a Win32 name, to trace it or to port it, still means the same by it.
    if (line.size() < 2 || line[0].kind != TokenKind::word || is_win32_name(line[0].text)) {
        return;
    }
    if (is_one_of(line[0].text, {"TRUE", "FALSE", "NULL"}) ||
        (line.size() == 2 && line[1].kind != TokenKind::word)) {
        return;
    }
    const std::string_view name = strings_.keep(line[0].text);
    std::string definition;
    for (auto token = line.begin() + 1; token != line.end(); ++token) {
        definition.append(token->text).push_back(' ');
        if (token->kind == TokenKind::word) {
            users_[strings_.keep(token->text)].push_back(name);
        }
    }
    const bool takes_arguments =
        line[1].text == "(" && line[1].text.data() == line[0].text.data() + name.size();
    macros_[name].push_back({strings_.keep(definition), file, is_shared, takes_arguments});
}

void Macros::note_typedefs(const std::vector<Token>& code) {
    const auto note = [&](std::size_t type, std::size_t name) {
        users_[strings_.keep(code[type].text)].push_back(strings_.keep(code[name].text));
    };
    for (std::size_t at = 0; at + 3 < code.size(); ++at) {
        if (code[at].text == "typedef" && is_one_of(code[at + 3].text, {";", ","})) {
            note(at + 1, at + 2);
        } else if (code[at].text == "using" && code[at + 2].text == "=") {
            note(at + 3, at + 1);
        }
    }
}

Macros::Words Macros::leading_to(bool (*is_seed)(std::string_view)) {
    Words reached;
    std::vector<std::string_view> pending;
    for (const auto& [word, users] : users_) {
        if (is_seed(word)) {
            reached.insert(word);
            pending.push_back(word);
        }
    }
    while (!pending.empty()) {
        const std::string_view word = pending.back();
        pending.pop_back();
        for (const std::string_view user : users_[word]) {
            if (reached.insert(user).second) {
                pending.push_back(user);
            }
        }
    }
    return reached;
}

void Macros::select() {
    const Words certain = leading_to(is_synchronisation);
    const Words likely = leading_to(sounds_like_wrapper);
    users_ = {};
    for (auto entry = macros_.begin(); entry != macros_.end();) {
        std::vector<Macro>& rivals = entry->second;
        // Of `#define LOCK` for POSIX and `#define LOCK` for Windows, only the second is kept.
        const bool is_certain = certain.count(entry->first) != 0;
        const Words& wanted = is_certain ? certain : likely;
        const auto is_idle = [&](const Macro& macro) {
            const std::vector<Token> body = tokens_of(macro.definition);
            return (is_certain || !is_informative(macro.definition)) &&
                   std::none_of(body.begin(), body.end(),
                                [&](const Token& token) { return wanted.count(token.text) != 0; });
        };
        rivals.erase(std::remove_if(rivals.begin(), rivals.end(), is_idle), rivals.end());
        entry = rivals.empty() ? macros_.erase(entry) : std::next(entry);
    }
}

const Macros::Macro* Macros::find(std::string_view name, Id file) const {
    const auto entry = macros_.find(name);
    if (entry == macros_.end() ||
        std::find(expanding_.begin(), expanding_.end(), name) != expanding_.end()) {
        return nullptr;
    }
    const std::vector<Macro>& rivals = entry->second;
    const auto own = std::partition_point(rivals.begin(), rivals.end(),
                                          [&](const Macro& macro) { return macro.file < file; });
    if (own != rivals.end() && own->file == file) {
        return &*own;
    }
    const auto shared = std::find_if(rivals.begin(), rivals.end(),
                                     [](const Macro& macro) { return macro.is_shared; });
    return shared == rivals.end() ? nullptr : &*shared;
}

std::vector<Token> Macros::substitute(const Macro& macro,
                                      const std::vector<std::vector<Token>>& arguments) {
    const Tokens definition(tokens_of(macro.definition));
    const auto bound = bind(definition, arguments);
    budget_ -= static_cast<long>(definition.all().end);
    std::vector<Token> out;
    const std::size_t body = macro.takes_arguments ? definition.after(0) : 0;
    for (std::size_t at = body; at < definition.all().end && !gave_up(); ++at) {
        if (definition.text(at) == "##" || definition.text(at) == "#") {
            continue;
        }
        const std::size_t start = out.size();
        const auto argument = bound.find(definition.text(at));
        if (definition.text(at - 1) == "#") {
            out.push_back({"\"\"", 0, TokenKind::literal});
        } else if (argument == bound.end()) {
            out.push_back(definition[at]);
        } else {
            out.insert(out.end(), argument->second.begin(), argument->second.end());
            budget_ -= static_cast<long>(argument->second.size());
        }
        if (definition.text(at - 1) == "##" && start > 0 && start < out.size() &&
            out[start - 1].kind == TokenKind::word) {
            const std::string word = std::string(out[start - 1].text).append(out[start].text);
            out[start - 1].text = strings_.keep(word.substr(0, longest_pasted_word));
            out.erase(out.begin() + static_cast<long>(start));
        }
    }
    return out;
}

void Macros::expand_into(std::vector<Token>& out, std::vector<Token> code, Id file) {
    const Tokens tokens(std::move(code));
    for (std::size_t at = 0; at < tokens.all().end;) {
        const Token& token = tokens[at++];
        const bool allowed = !gave_up() && expanding_.size() < deepest_expansion;
        const Macro* macro =
            allowed && token.kind == TokenKind::word ? find(token.text, file) : nullptr;
        if (macro == nullptr || (macro->takes_arguments && !tokens.opens(at, '('))) {
            out.push_back(token);
            continue;
        }
        std::vector<std::vector<Token>> arguments;
        if (macro->takes_arguments) {
            arguments = arguments_in(tokens, tokens.inside(at));
            at = tokens.after(at);
        }
        std::vector<Token> replacement = substitute(*macro, arguments);
        for (Token& part : replacement) {
            part.line = token.line;
        }
        // `#define LOCK ENTER` may name a macro whose arguments come after it.
        if (!macro->takes_arguments && tokens.opens(at, '(')) {
            budget_ -= static_cast<long>(tokens.after(at) - at);
            for (const std::size_t end = tokens.after(at); at < end; ++at) {
                replacement.push_back(tokens[at]);
            }
        }
        expanding_.push_back(token.text);
        expand_into(out, std::move(replacement), file);
        expanding_.pop_back();
    }
}

std::vector<Token> Macros::expand(std::vector<Token> code, Id file) {
    budget_ = spare_tokens + growth_allowed * static_cast<long>(code.size());
    const auto is_macro = [&](const Token& token) {
        return token.kind == TokenKind::word && macros_.count(token.text) != 0;
    };
    if (std::none_of(code.begin(), code.end(), is_macro)) {
        return code;
    }
    std::vector<Token> out;
    out.reserve(code.size());
    expand_into(out, std::move(code), file);
    return out;
}

}  // namespace lockstep::audit
