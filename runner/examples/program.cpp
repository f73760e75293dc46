#include "examples/program.hpp"

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/processor.hpp"
#include "base/text.hpp"
#include "examples/sources.hpp"
#include "platform/encoding.hpp"
#include "platform/system.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/msvc.hpp"

namespace lockstep {
namespace {

/// How to turn a source into `output`, in the source's own folder.
struct Recipe {
    std::string description;
    std::string fingerprint;
    std::string output;
    ProcessRequest request;
};

/// With "./", so that no name can pass for an option.
std::string name_in_folder(const ExampleFile& source) {
    return (fs::path(".") / source.path.filename()).u8string();
}

std::vector<std::string> windows_libraries(const ExampleFile& source) {
    std::vector<std::string> libraries = libraries_named_in(source.text);
    append(libraries, {"-lsynchronization", "-ladvapi32", "-luser32", "-lwinmm"});
    return libraries;
}

Recipe gcc_recipe(const ExampleFile& source, bool for_windows) {
    const Language language = language_of(source.path);
    const auto mingw = for_windows ? find_mingw(language) : std::nullopt;
    const Compiler compiler = mingw ? *mingw : find_gcc(language);
    Recipe recipe{(for_windows ? "MinGW-w64 GCC " : "GCC ") + compiler_version(compiler),
                  compiler.fingerprint,
                  for_windows ? "example.exe" : "example",
                  {}};
    auto& words = recipe.request.arguments;
    words = {compiler.program.u8string(),
             language == Language::c ? "-std=gnu11" : "-std=c++17",
             "-O2",
             "-pthread",
             name_in_folder(source),
             "-o",
             recipe.output};
    append(words, for_windows ? windows_libraries(source) : libraries_named_in(source.text));
    if (for_windows) append(words, {"-static", "-s"});
    if (for_windows && contains(source.text, " wmain(")) words.emplace_back("-municode");
    return recipe;
}

Recipe msvc_recipe(const ExampleFile& source) {
    const Msvc msvc = find_msvc();
    Recipe recipe{"MSVC " + msvc.version, msvc.compiler.fingerprint, "example.exe", {}};
    recipe.request.environment = msvc.environment;
    auto& words = recipe.request.arguments;
    words = {msvc.compiler.program.u8string(), "/nologo", "/W4", "/O2", "/utf-8"};
    if (language_of(source.path) == Language::c) {
        words.emplace_back("/std:c11");
    } else {
        append(words, {"/std:c++17", "/EHsc"});
    }
    append(words, {name_in_folder(source), "/Fe" + recipe.output});
    for (const std::string& library : windows_libraries(source))
        words.push_back(library.substr(2) + ".lib");
    return recipe;
}

Recipe recipe_for(const ExampleFile& source, Role role, Toolchain toolchain) {
    if (toolchain == Toolchain::msvc) return msvc_recipe(source);
    if (role == Role::win32) {
        if (const auto obstacle = obstacle_to_win32(source.path)) throw Error(*obstacle);
    }
    return gcc_recipe(source, role == Role::win32 || on_windows);
}

/// g++ would take a .c file for C++, and then warn that -std=c++17 does not apply to C.
void link_in(Recipe& recipe, const std::string& c_file, Toolchain toolchain) {
    std::vector<std::string> more = {"-w", "-x", "c", c_file, "-x", "none"};
    if (toolchain == Toolchain::msvc) more = {"/Tc" + c_file};
    std::vector<std::string>& words = recipe.request.arguments;
    words.insert(words.begin() + 1, more.begin(), more.end());
}

std::string cache_key(const Recipe& recipe, const std::vector<ExampleFile>& files) {
    Hasher hasher;
    hasher.add("example").add(recipe.fingerprint);
    for (const std::string& word : recipe.request.arguments) hasher.add(word);
    for (const ExampleFile& file : files)
        hasher.add(file.path.filename().u8string()).add(file.text);
    return hasher.hex();
}

/// Compiles copies, since they are UTF-8 however the originals were saved.
void compile(Recipe recipe, const std::vector<ExampleFile>& files, const fs::path& into) {
    const TemporaryFolder copies(into);
    const fs::path top = common_folder(files);
    for (const ExampleFile& file : files) {
        const fs::path copy = copies.path() / file.path.lexically_relative(top);
        write_file(copy, file.text);
        recipe.request.directory = copy.parent_path();  // The source comes last.
    }
    recipe.request.merge_errors = true;
    recipe.request.limits.wall_seconds = 600;
    recipe.request.limits.output_bytes = 16 << 10;
    const ProcessResult result = run_process(recipe.request);
    if (result.ending != Ending::exited)
        throw Error(recipe.description + " " + describe_ending(result));
    if (!result.succeeded()) throw ExampleCompileError(decode_text(result.output));
    fs::rename(recipe.request.directory / recipe.output, into / recipe.output);
}

}  // namespace

std::string_view to_string(Role role) {
    return role == Role::win32 ? "win32" : "twin";
}

std::string_view to_string(Backend backend) {
    constexpr std::string_view names[] = {"windows", "wine", "model", "native"};
    return names[static_cast<int>(backend)];
}

Backend backend_of(Role role) {
    if (role == Role::twin) return Backend::native;
    return on_windows ? Backend::windows : Backend::wine;
}

std::vector<std::string> toolchain_names() {
    return {"auto", "mingw", "msvc", "model"};
}

Toolchain parse_toolchain(const std::string& name) {
    if (const auto toolchain = place_among<Toolchain>(name, toolchain_names())) return *toolchain;
    throw Error("there is no toolchain \"" + name + "\"");
}

std::optional<std::string> obstacle_to_win32(const fs::path& source) {
    if (on_windows) return std::nullopt;
    if (on_aarch64 && !Wine::find()) return "Wine runs x64 programs only on an x86-64 machine";
    if (!find_mingw(language_of(source))) {
        return "MinGW-w64 is not installed (sudo apt-get install g++-mingw-w64-x86-64-posix)";
    }
    if (!Wine::find()) return "Wine is not installed (sudo apt-get install wine wine64)";
    return std::nullopt;
}

ExampleProgram build_example(const fs::path& source, Role role, Toolchain toolchain,
                             const ProgressLine& progress, const fs::path& linked_c) {
    std::vector<ExampleFile> files = read_example_files(source);
    Recipe recipe = recipe_for(files.back(), role, toolchain);
    if (!linked_c.empty()) {
        const std::vector<ExampleFile> linked = read_example_files(linked_c);
        files.insert(files.begin(), linked.begin(), linked.end());
        link_in(recipe, name_in_folder(linked.back()), toolchain);
    }
    CacheEntry entry =
        BuildCache().get_or_build(cache_key(recipe, files), [&](const fs::path& into) {
            if (progress) progress("Building " + source.filename().u8string());
            compile(recipe, files, into);
        });
    return {backend_of(role), recipe.description, entry.folder / recipe.output, std::move(entry)};
}

ProcessResult run_example_program(const ExampleProgram& program,
                                  const std::vector<std::string>& arguments, double wall_seconds,
                                  const ProgressLine& progress) {
    const TemporaryFolder folder;
    ProcessRequest request;
    request.arguments = {program.executable.u8string()};
    append(request.arguments, arguments);
    request.directory = folder.path();
    request.merge_errors = true;
    request.limits.wall_seconds = wall_seconds;
    request.limits.stop_at_output_limit = true;

    const auto wine = program.backend == Backend::wine ? Wine::find() : std::nullopt;
    ProcessResult result = wine ? wine->run(request, progress) : run_process(request);
    result.output = decode_text(result.output);
    return result;
}

}  // namespace lockstep
