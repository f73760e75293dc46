#include "course/blank.hpp"

#include <vector>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

constexpr const char* banner =
    "// The contract is in README.md. What that says of the starter does not apply to this file.\n";

using Tokens = std::vector<CToken>;

/// On one line and without comments, with a space wherever the source has a gap.
std::string spell(const Tokens& tokens, std::size_t first, std::size_t last) {
    std::string text(tokens[first].text);
    for (std::size_t at = first + 1; at <= last; ++at) {
        const CToken& before = tokens[at - 1];
        const bool has_gap = before.offset + before.text.size() < tokens[at].offset;
        if (has_gap && before.text != "(" && tokens[at].text != ")") text += ' ';
        text += tokens[at].text;
    }
    return text;
}

/// A value of the type that tokens [first, name) give, or nothing for void.
std::string empty_result(const Tokens& tokens, std::size_t first, std::size_t name, bool is_c) {
    std::size_t last = name - 1;
    while (last > first && is_one_of(tokens[last].text, {"const", "WINAPI", "CALLBACK", "APIENTRY",
                                                         "__cdecl", "__stdcall"})) {
        --last;
    }
    const std::string_view type = tokens[last].text;
    if (is_one_of(type, {"void", "VOID"})) return "";
    if (is_one_of(type, {"*", "HANDLE"})) return is_c ? "NULL" : "nullptr";
    if (type == "BOOL") return "FALSE";
    if (is_one_of(type, {"char", "short", "int", "long", "unsigned", "float", "double", "size_t",
                         "DWORD", "LONG", "LONG64"})) {
        return "0";
    }
    if (!is_c) return "{}";
    const bool has_tag =
        last > first && is_one_of(tokens[last - 1].text, {"struct", "union", "enum"});
    return "(" + spell(tokens, has_tag ? last - 1 : last, last) + "){0}";
}

/// Empty unless `tokens` hold a plain prototype of the function.
std::string empty_definition(const Tokens& tokens, const std::string& function, bool is_c) {
    for (std::size_t name = 1; name + 1 < tokens.size(); ++name) {
        if (tokens[name].text != function || tokens[name + 1].text != "(") continue;
        const std::size_t close = closing_bracket(tokens, name + 1);
        if (close + 1 >= tokens.size() || tokens[close + 1].text != ";") continue;
        std::size_t first = name;
        while (first > 0 && tokens[first - 1].directive == 0 &&
               (tokens[first - 1].kind == CToken::Kind::word ||
                is_one_of(tokens[first - 1].text, {"*", "::"})) &&
               tokens[first - 1].text != "extern") {
            --first;
        }
        // Otherwise it is a call, in a macro or an inline function.
        if (first == name || is_one_of(tokens[first].text, {"return", "else", "*"})) continue;
        const std::string result = empty_result(tokens, first, name, is_c);
        return "\n" + spell(tokens, first, close) + " {\n    // TODO\n" +
               (result.empty() ? "" : "    return " + result + ";\n") + "}\n";
    }
    return "";
}

std::optional<std::string> blank_from_headers(const Exercise& exercise) {
    if (!exercise.adapter.empty()) return std::nullopt;  // The functions are the adapter's own.
    const bool is_c = ends_with(exercise.file, ".c");
    std::string text = banner;
    std::string declarations;
    for (const std::string& header : exercise.headers) {
        const std::filesystem::path file = exercise.folder / std::filesystem::u8path(header);
        if (!is_file(file)) return std::nullopt;
        text += "#include \"" + header + "\"\n";
        declarations += read_text_file(file) + "\n";
    }
    if (is_c) text += "\n#include <stdlib.h>\n";
    const Tokens tokens = tokenize_c(declarations);
    for (const std::string& function : exercise.functions) {
        const std::string definition = empty_definition(tokens, function, is_c);
        if (definition.empty()) return std::nullopt;
        text += definition;
    }
    return text;
}

}  // namespace

std::optional<std::string> find_blank(const Exercise& exercise) {
    if (!exercise.is_graded()) return std::nullopt;
    if (is_file(exercise.blank())) return banner + read_text_file(exercise.blank());
    if (auto made = blank_from_headers(exercise)) return made;
    if (exercise.kind == ExerciseKind::write) return read_text_file(exercise.starter());
    return std::nullopt;
}

std::string require_blank(const Exercise& exercise) {
    if (auto blank = find_blank(exercise)) return *blank;
    throw Error(exercise.id + " cannot be started blank: " +
                (exercise.is_graded()
                     ? "no header declares all that you write, and its author has given no " +
                           exercise.blank().filename().u8string()
                     : "it is a written exercise, with no functions"));
}

}  // namespace lockstep
