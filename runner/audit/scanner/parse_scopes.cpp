#include <algorithm>
#include <string>
#include <utility>

#include "audit/scanner/parser.hpp"
#include "audit/scanner/vocabulary.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

/// Where a constructor's `: member(value)` list begins, or the end of `head`.
std::size_t find_initialisers(const Tokens& tokens, Range head) {
    bool after_parameters = false;
    for (std::size_t at = head.begin; at < head.end; at = tokens.after(at)) {
        if (after_parameters && tokens.text(at) == ":") {
            return at;
        }
        after_parameters |= tokens.opens(at, '(');
    }
    return head.end;
}

/// The bracket that opens a function's parameters. Macros and annotations have brackets too.
std::optional<std::size_t> find_parameters(const Tokens& tokens, Range head) {
    std::optional<std::size_t> found;
    for (std::size_t at = head.begin; at < head.end; at = tokens.after(at)) {
        const std::string_view name = tokens.text(at - 1);
        const bool annotates =
            is_one_of(name, {"noexcept", "throw", "__attribute__", "decltype"}) ||
            (is_upper_case(name) && tokens.is_word(at - 1));
        if (tokens.opens(at, '(') &&
            (!found || !annotates || is_upper_case(tokens.text(*found - 1)))) {
            found = at;
        }
    }
    return found;
}

/// The class in `Class<T>::name`, given the position of the name.
std::string_view qualifier_of(const Tokens& tokens, Range head, std::size_t name) {
    const std::size_t colons = name - (tokens.text(name - 1) == "~" ? 2 : 1);
    for (std::size_t at = head.begin; tokens.text(colons) == "::" && at < colons; ++at) {
        if (tokens.is_word(at) && tokens.after_angles(at + 1) == colons) {
            return tokens.text(at);
        }
    }
    return {};
}

bool looks_like_macro(std::string_view word) {
    return is_upper_case(word) || ends_with(word, "_final") || ends_with(word, "_API");
}

/// The last word of a class's name, or of one of its bases, passing over any macros around it.
std::string_view last_name(const Tokens& tokens, Range range) {
    std::string_view name;
    for (std::size_t at = range.begin; at < range.end;
         at = std::max(tokens.after(at), tokens.after_angles(at))) {
        const std::string_view word = tokens.text(at);
        if (!tokens.is_word(at) || tokens.opens(at + 1, '(') ||
            is_one_of(word, {"public", "protected", "private", "virtual", "final", "sealed"})) {
            continue;
        }
        if (looks_like_macro(name) || !looks_like_macro(word) || tokens.text(at - 1) == "::") {
            name = word;
        }
    }
    return name;
}

bool mentions(const Tokens& tokens, Range range, std::string_view word) {
    return tokens.find(range, word) < range.end;
}

/// Whether what stands in the brackets of `Type name(...)` are values, not parameters.
bool holds_values(const Tokens& tokens, std::string_view type, Range arguments) {
    const std::vector<Range> pieces = tokens.split(arguments);
    return starts_with_win32_call(tokens, arguments) ||
           (find_type(type) != nullptr && !pieces.empty() &&
            tokens.text(arguments.begin) != "void" && !read_declaration(tokens, pieces.front()));
}

/// Inside a function, where values are the rule: whether they can only be parameters.
bool holds_parameters(const Tokens& tokens, const Locals& locals, Range arguments) {
    if (arguments.empty()) return true;
    const std::string_view first = tokens.text(arguments.begin);
    if (locals.find(first) != no_id || tokens.opens(arguments.begin + 1)) return false;
    return is_one_of(first, {"void", "char", "short", "int", "long", "unsigned", "float", "double",
                             "bool", "const", "struct"}) ||
           (tokens.is_word(arguments.begin) &&
            read_declaration(tokens, tokens.split(arguments).front()));
}

}  // namespace

bool Parser::run() {
    scope(tokens_.all(), {});
    return complete_;
}

void Parser::scope(Range range, std::string_view owner) {
    const Level level(*this);
    if (level.too_deep()) {
        return;
    }
    Function initialisers;
    initialisers.owner = owner;
    initialisers.place = place(range.begin);
    Body outer = std::exchange(body_, {});
    body_.function = append(facts_.functions, std::move(initialisers));
    while (!range.empty()) {
        range.begin = scope_item(range, owner);
    }
    body_ = std::move(outer);
}

std::size_t Parser::scope_item(Range range, std::string_view owner) {
    if (tokens_.text(range.begin) == "template") {
        return tokens_.after_angles(range.begin + 1);
    }
    bool has_value = false;
    bool has_parameters = false;
    bool in_initialisers = false;
    std::size_t at = range.begin;
    for (; at < range.end && tokens_.text(at) != ";"; at = tokens_.after(at)) {
        const std::string_view text = tokens_.text(at);
        const std::string_view previous = tokens_.text(at - 1);
        if (text == ":" && is_one_of(previous, {"public", "private", "protected", "slots"})) {
            return at + 1;
        }
        has_value |= text == "=" && previous != "operator";
        has_parameters |= text == "(";
        in_initialisers |= text == ":" && has_parameters;
        if (!tokens_.opens(at, '{') || has_value) {
            continue;
        }
        const Range head{range.begin, at};
        if (const auto keyword = record_keyword(head)) {
            return record(head, *keyword, range.end, owner);
        }
        if (previous == "namespace" || tokens_.text(at - 2) == "namespace" ||
            tokens_.text(range.begin) == "namespace" || tokens_.text(at - 2) == "extern") {
            scope(tokens_.inside(at), owner);
            return tokens_.after(at);
        }
        const bool follows_name = tokens_.is_word(at - 1) || previous == ">" || previous == "]";
        if (head.empty() || !follows_name || (has_parameters && !in_initialisers)) {
            function(head, owner);
            return tokens_.after(at);
        }
        has_value = !in_initialisers;
    }
    declaration({range.begin, std::min(at, range.end)}, owner,
                owner.empty() ? Storage::global : Storage::member);
    return at + 1;
}

std::optional<std::size_t> Parser::record_keyword(Range head) const {
    for (std::size_t at = head.begin; at < head.end;
         at = std::max(tokens_.after(at), tokens_.after_angles(at))) {
        if (is_one_of(tokens_.text(at), {"struct", "class", "union", "enum"})) {
            const std::size_t last = tokens_.find({at, head.end}, ":") - 1;
            const bool returned_by_function =
                is_one_of(tokens_.text(last), {")", "const", "noexcept", "override"}) &&
                (!tokens_.opens(at + 2, '(') || tokens_.after(at + 2) != last + 1);
            return returned_by_function ? std::nullopt : std::optional(at);
        }
    }
    return std::nullopt;
}

std::size_t Parser::record(Range head, std::size_t keyword, std::size_t limit,
                           std::string_view owner) {
    const std::size_t after_body = tokens_.after(head.end);
    const std::size_t end = tokens_.find({after_body, limit}, ";");
    const std::size_t colon = tokens_.find({keyword, head.end}, ":");

    Declaration variables;
    variables.is_typedef = mentions(tokens_, {head.begin, keyword}, "typedef");
    variables.is_static = mentions(tokens_, {head.begin, keyword}, "static");
    variables.declarators = read_declarators(tokens_, {after_body, end});
    variables.type = last_name(tokens_, {keyword + 1, colon});
    if (variables.type.empty() && !variables.declarators.empty()) {
        variables.type = tokens_.text(variables.declarators.front().name);
    }
    // The members of an anonymous union belong to whatever encloses it.
    const std::string_view name = variables.type.empty() ? owner : keep(variables.type);
    if (tokens_.text(keyword) != "enum") {
        Record described{name, {}, place(keyword)};
        for (const Range base : tokens_.split({colon + 1, head.end})) {
            described.bases.push_back(keep(last_name(tokens_, base)));
        }
        if (!variables.type.empty()) {
            facts_.records.push_back(std::move(described));
        }
        scope(tokens_.inside(head.end), name);
    }
    const Storage outside = owner.empty() ? Storage::global : Storage::member;
    declare(variables, owner, current().name.empty() ? outside : Storage::local);
    return std::max(end + 1, after_body);
}

void Parser::function(Range head, std::string_view owner) {
    const std::size_t colon = find_initialisers(tokens_, head);
    const auto open = find_parameters(tokens_, {head.begin, colon});
    Function described;
    described.owner = owner;
    described.place = place(head.end);
    if (open && tokens_.is_word(*open - 1)) {
        const std::size_t name = *open - 1;
        const std::string prefix = tokens_.text(name - 1) == "~" ? "~" : "";
        described.name = keep(prefix + std::string(tokens_.text(name)));
        described.place = place(name);
        if (const std::string_view qualifier = qualifier_of(tokens_, head, name);
            !qualifier.empty()) {
            described.owner = keep(qualifier);
        }
    }
    function_body(std::move(described), open ? tokens_.inside(*open) : Range{},
                  {colon + 1, head.end}, tokens_.inside(head.end));
}

void Parser::function_body(Function function, Range parameters, Range initialisers, Range body) {
    for (std::size_t at = body.begin; at < body.end; ++at) {
        const std::string_view word = tokens_.text(at);
        function.tests_abandoned |= word == "WAIT_ABANDONED" || word == "WAIT_ABANDONED_0";
        function.sets_inheritance |= word == "bInheritHandle";
    }
    Body outer = std::exchange(body_, {});
    body_.function = append(facts_.functions, std::move(function));
    const std::size_t outer_locals = locals_.mark();
    for (const Range parameter : tokens_.split(parameters)) {
        const auto next = static_cast<Id>(facts_.variables.size());
        declaration(parameter, {}, Storage::parameter);
        current().parameters.push_back(facts_.variables.size() > next ? next : no_id);
    }
    member_initialisers(initialisers);
    block(body);
    step(StepKind::leave);
    current().tests_already_exists = tests_already_exists(body);
    current().steps.shrink_to_fit();
    locals_.forget_since(outer_locals);
    body_ = std::move(outer);
}

/// Opening an existing object is a success, so a test that only a failure reaches is never true.
bool Parser::tests_already_exists(Range body) const {
    for (std::size_t at = body.begin; at < body.end; ++at) {
        const auto holds_it = [at](Range arm) { return arm.begin <= at && at < arm.end; };
        if (tokens_.text(at) == "ERROR_ALREADY_EXISTS" &&
            std::none_of(body_.failure_arms.begin(), body_.failure_arms.end(), holds_it)) {
            return true;
        }
    }
    return false;
}

void Parser::member_initialisers(Range range) {
    for (const Range piece : tokens_.split(range)) {
        if (tokens_.is_word(piece.begin) && tokens_.opens(piece.begin + 1)) {
            Declarator member;
            member.name = piece.begin;
            member.arguments = tokens_.inside(piece.begin + 1);
            initialise(member, {}, {keep(tokens_.text(piece.begin)), no_id, Form::path});
        }
    }
}

bool Parser::declaration(Range range, std::string_view owner, Storage storage) {
    if (tokens_.text(range.begin) == "using" && tokens_.text(range.begin + 2) == "=") {
        std::string type;
        for (std::size_t at = range.begin + 3; at < range.end && tokens_.text(at) != "<"; ++at) {
            type.append(tokens_.text(at) == "*" ? "" : tokens_.text(at));
        }
        facts_.aliases.push_back({keep(tokens_.text(range.begin + 1)), keep(type),
                                  place(range.begin), tokens_.text(range.end - 1) == "*"});
        return true;
    }
    const auto found = read_declaration(tokens_, range);
    if (found) {
        declare(*found, owner, storage);
    }
    return found.has_value();
}

void Parser::declare(const Declaration& declaration, std::string_view owner, Storage storage) {
    const std::string_view type = keep(declaration.type);
    const bool in_function = storage == Storage::local || storage == Storage::parameter;
    for (const Declarator& declarator : declaration.declarators) {
        const Range brackets = declarator.arguments.value_or(Range{});
        if (declarator.has_parentheses &&
            (in_function ? storage == Storage::local && holds_parameters(tokens_, locals_, brackets)
                         : storage == Storage::member || !holds_values(tokens_, type, brackets))) {
            continue;  // A prototype.
        }
        const std::string_view name = keep(tokens_.text(declarator.name));
        if (declaration.is_typedef) {
            facts_.aliases.push_back({name, type, place(declarator.name), declarator.is_pointer});
            continue;
        }
        Operand declared{name, no_id, Form::path};
        if (declarator.is_qualified) {
            declared = operand({declarator.name - 2, declarator.name + 1});
        } else {
            const bool is_global = storage == Storage::local && declaration.is_extern;
            declared.local = append(
                facts_.variables,
                {name, type, owner, place(declarator.name), in_function ? body_.function : no_id,
                 no_id, is_global ? Storage::global : storage, declarator.is_pointer,
                 declaration.is_static, declaration.is_extern, declaration.is_volatile,
                 declaration.is_held});
            if (in_function && !is_global) {
                locals_.add(name, declared.local);
            }
        }
        if (storage != Storage::parameter) {
            initialise(declarator, type, declared);
        }
    }
}

void Parser::initialise(const Declarator& declarator, std::string_view type,
                        const Operand& variable) {
    expression(declarator.initialiser, {variable});
    if (declarator.arguments) {
        Call construction;
        construction.name = type;
        construction.receiver = variable;
        construction.line = tokens_[declarator.name].line;
        construction.constructs = true;
        add_call(std::move(construction), *declarator.arguments, {variable});
    }
}

}  // namespace lockstep::audit
