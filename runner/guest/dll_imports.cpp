#include "guest/dll_imports.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

constexpr const char* stubs_file = ".imports.s";

// A call to a function that is declared dllimport goes straight through __imp_NAME.
constexpr std::string_view slot_prefix = "__imp_";

constexpr std::string_view stub = R"(
    .section .rdata, "dr"
1:  .asciz "NAME"
    .section .imports, "dw"
    .quad 1b
    .globl __imp_NAME
__imp_NAME:
    .quad 0
    .text
    .globl NAME
NAME:
    jmp *__imp_NAME(%rip)
)";

bool is_plain_symbol(const std::string& name) {
    return to_lower(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
           std::string::npos;
}

}  // namespace

std::string import_stubs(const std::set<std::string>& names) {
    std::string assembly =
        ".section .imports, \"dw\"\n.balign 8\n.globl lockstep_imports\nlockstep_imports:";
    for (const std::string& name : names) assembly += replace_all(stub, "NAME", name);
    return assembly + "\n.section .imports, \"dw\"\n.quad 0\n";
}

std::vector<std::string> undefined_references(std::string_view messages) {
    constexpr std::string_view phrase = "undefined reference to `";
    std::vector<std::string> names;
    for (std::string_view line : split_lines(messages)) {
        if (!contains(line, phrase)) continue;
        line.remove_prefix(line.find(phrase) + phrase.size());
        if (starts_with(line, slot_prefix)) line.remove_prefix(slot_prefix.size());
        names.emplace_back(line.substr(0, line.find('\'')));
    }
    return names;
}

ProcessResult link_dll(std::vector<std::string> command, const std::filesystem::path& folder,
                       DllImports imports, const RunLinker& run) {
    command.insert(command.begin() + 1, stubs_file);
    write_file(folder / stubs_file, import_stubs(imports.always));
    std::vector<std::string> trial = command;
    trial.emplace_back("-Wl,--no-demangle,--warn-once");
    ProcessResult result = run(trial);
    if (result.succeeded()) return result;

    for (const std::string& name : undefined_references(result.errors)) {
        if (is_plain_symbol(name) && imports.when_undefined(name)) imports.always.insert(name);
    }
    write_file(folder / stubs_file, import_stubs(imports.always));
    return run(command);
}

}  // namespace lockstep
