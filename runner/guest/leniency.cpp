#include "guest/leniency.hpp"

#include <algorithm>
#include <array>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "source/c_tokens.hpp"

namespace lockstep {
namespace {

/// Whether the types of "invalid conversion from A to B" are the same once `from` is read as `to`.
bool converts_to_same(const std::string& message, std::string_view from, std::string_view to) {
    const std::string changed = replace_all(message, from, to);
    const auto last_quoted = [](std::string_view text) {
        text = text.substr(0, text.rfind('\''));
        return text.substr(text.rfind('\'') + 1);
    };
    const std::size_t middle = changed.find(" to '");
    return middle != std::string::npos &&
           last_quoted(std::string_view(changed).substr(0, middle)) == last_quoted(changed);
}

/// Whether Microsoft's compiler or libraries might give the word a meaning that it lacks here.
bool may_be_microsofts(const std::string& word, const ModelFiles& model) {
    const bool is_keyword =
        contains(" abstract cdecl each far finally gcnew interface near pascal ref sealed ",
                 " " + word + " ");
    return is_keyword || ((word[0] == '_' || contains(word, "__") || ends_with(word, "_s") ||
                           model.is_windows_name(word)) &&
                          !model.declares(word));
}

bool is_certain_syntax_error(const Diagnostic& error, const StagedFile& file,
                             const ModelFiles& model) {
    if (!says_any(error, {"expected ';'", "expected ',' or ';'", "expected ')'", "at end of input",
                          "expected declaration before '}'", "expected unqualified-id before '}'",
                          "expected identifier or '(' before '}'"})) {
        return false;
    }
    for (const int line : {error.line - 1, error.line}) {
        for (const CToken& token : tokenize_c(source_line(file, line))) {
            if (token.kind != CToken::Kind::word) continue;
            // MSVC's preprocessor and its casts bend the grammar as well.
            const std::string word(token.text);
            if ((token.directive != 0 && line == error.line) || word == "unsigned" ||
                may_be_microsofts(word, model))
                return false;
        }
    }
    return true;
}

/// MSVC has a use for @ in assembly and in the operator #@. In a double-byte code page, either
/// character may also be the second half of a letter.
bool is_certain_stray(const Diagnostic& error, const StagedFile& file,
                      const StagedProgram& program) {
    const std::string_view line = source_line(file, error.line);
    return says_any(error, {"stray '@'", "stray '`'"}) && !program.mentions({"_asm", "#@"}) &&
           std::all_of(line.begin(), line.end(), [](unsigned char byte) { return byte < 0x80; });
}

/// Unless a macro of the model's put it there.
bool is_certain_stray_number(const Diagnostic& error, const StagedFile& file) {
    const std::vector<CToken> tokens = tokenize_c(source_line(file, error.line));
    const auto is_number = [](const CToken& token) { return token.kind == CToken::Kind::number; };
    return says_any(error, {"before numeric constant"}) && !tokens.empty() &&
           std::all_of(tokens.begin(), tokens.end(),
                       [&](const CToken& token) { return is_number(token) || token.text == "}"; });
}

/// Microsoft's headers include more of each other, and its templates look names up later.
bool is_certainly_undeclared(const std::string& name, const StagedProgram& program,
                             const ModelFiles& model) {
    const bool may_be_standard = name.size() > 2 && model.may_be_standard_name(name) &&
                                 program.mentions({"namespace std", "using std", "std::" + name});
    return !may_be_standard && !may_be_microsofts(name, model) && !model.is_windows_name(name) &&
           !model.is_portable_name(name) && !program.mentions({"template"});
}

/// Whether the function that nothing defines is one that only a system header declares, as
/// <omp.h> does. MSVC would link it by itself.
bool is_librarys_function(const Refusal& refusal, const std::vector<Diagnostic>& diagnostics,
                          const StagedProgram& program) {
    const std::string name = refusal.message.substr(0, refusal.message.find(" is used, but"));
    const auto is_guessed = [&](const Diagnostic& one) { return undeclared_name(one) == name; };
    if (tokenize_c(name).size() != 1 ||
        std::any_of(diagnostics.begin(), diagnostics.end(), is_guessed))
        return false;
    return std::none_of(program.files.begin(), program.files.end(), [&](const StagedFile& file) {
        const std::vector<CToken> tokens = tokenize_c(file.text);
        return std::adjacent_find(tokens.begin(), tokens.end(), [&](auto& type, auto& word) {
                   return word.text == name && !is_one_of(type.text, {"return", "else"}) &&
                          (type.kind == CToken::Kind::word || type.text == "*");
               }) != tokens.end();
    });
}

bool is_certain_error(const Diagnostic& error, const StagedProgram& program,
                      const ModelFiles& model) {
    const StagedFile* const file = program.find(error.staged_name);
    if (file == nullptr || !error.origin.empty()) return false;
    // Visual Studio dropped these in 2003.
    for (const char* header : {"iostream.h:", "fstream.h:", "iomanip.h:"}) {
        if (starts_with(error.message, header)) return true;
    }
    if (const std::string name = undeclared_name(error); !name.empty())
        return is_certainly_undeclared(name, program, model);
    // Microsoft's C library has shorter forms of some functions.
    if (says_any(error, {"too few arguments to function"}))
        return !error.involves_system_header && !contains(error.message, "_s");
    const bool is_no_thread_routine = says_any(error, {"invalid conversion from 'void (*)("}) &&
                                      contains(error.message, "THREAD_START_ROUTINE");
    return is_no_thread_routine || is_certain_stray_number(error, *file) ||
           says_any(error, {"with no linkage", "return-statement with no value"}) ||
           is_certain_stray(error, *file, program) || is_certain_syntax_error(error, *file, model);
}

}  // namespace

std::optional<Mend> mend_for(const Diagnostic& error) {
    using Kind = Mend::Kind;
    static constexpr std::array<std::pair<std::string_view, Kind>, 13> mends = {{
        {"need 'typename' before", Kind::missing_typename},
        {"duplicate 'const'", Kind::repeated_const},
        {"cannot convert 'bool' to", Kind::false_for_null},
        {"could not convert 'false'", Kind::false_for_null},
        {"converting 'false' to pointer", Kind::false_for_null},
        {"comparison between pointer and integer", Kind::false_for_null},
        {"invalid conversion from 'char' to", Kind::false_for_null},
        {"can only be specified for objects and functions", Kind::unused_specifier},
        {"ordered comparison of pointer with integer zero", Kind::ordered_null},
        {"invalid pure specifier", Kind::null_for_pure},
        {"expected id-expression before", Kind::scoped_macro},
        {"expected unqualified-id before", Kind::scoped_macro},
        {"missing binary operator before token", Kind::extra_operand},
    }};
    // The two libraries, and their standards, put different names in std.
    if (starts_with(error.message, "reference to '") && error.involves_system_header)
        return Mend{Kind::ambiguous_name, error.line, error.column};
    if (starts_with(error.message, "no matching function for call to 'std::basic_") &&
        contains(error.message, "fstream<"))
        return Mend{Kind::wide_file_name, error.line, error.column};
    for (const auto& [phrase, kind] : mends) {
        if (says_any(error, {phrase})) return Mend{kind, error.line, error.column};
    }
    return std::nullopt;
}

bool is_permitted_by_msvc(const Diagnostic& error) {
    if (says_any(error, {"there are no arguments to", "changes meaning of", "with no type",
                         "and later 'static'", "assuming pointer to member",
                         "to form a pointer to member function"}))
        return true;
    if (!says_any(error, {"invalid conversion from"})) return false;
    const std::string& message = error.message;
    // There a string literal is not const, and all 64-bit integers are one type. In a 32-bit
    // program, so are a callback's DWORD and ULONG_PTR.
    return says_any(error, {"'const void*' to 'LPVOID'", "'const void*' to 'PVOID'",
                            "'const void*' to 'void*'"}) ||
           converts_to_same(message, "long long", "long") ||
           (contains(message, "(*)(") && converts_to_same(message, "long unsigned", "unsigned"));
}

bool is_certain_mistake(const Refusal& refusal, const std::vector<Diagnostic>& diagnostics,
                        const StagedProgram& program, const ModelFiles& model) {
    bool has_errors = false;
    for (const Diagnostic& error : diagnostics) {
        if (!error.is_error) continue;
        has_errors = true;
        if (is_certain_error(error, program, model)) return true;
        // Any other error may be the cause of those that follow it.
        if (!says_any(error, {"too many arguments", "cannot bind", "invalid conversion"})) break;
    }
    // It is the linker's. MSVC needs no definition of a constant member, and emits more inline
    // code.
    const bool is_member = contains(refusal.message, "::") && !contains(refusal.message, "(");
    return !has_errors && !is_member && !is_librarys_function(refusal, diagnostics, program) &&
           !program.mentions({"dllimport", "inline", "template"});
}

}  // namespace lockstep
