#include "toolchain/compiler.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "toolchain/build_cache.hpp"

namespace lockstep {
namespace {

// The environment whose C library is this program's own, since the checker loads what its GCC
// makes.
#ifdef _UCRT
constexpr const char* msys2_folder = "C:/msys64/ucrt64/bin/";
constexpr const char* msys2_prefix = "mingw-w64-ucrt-x86_64-";
#else
constexpr const char* msys2_folder = "C:/msys64/mingw64/bin/";
constexpr const char* msys2_prefix = "mingw-w64-x86_64-";
#endif

std::string driver_name(Language language) {
    return language == Language::c ? "gcc" : "g++";
}

Compiler compiler_at(const fs::path& program) {
    return {program, program_fingerprint(program)};
}

std::optional<fs::path> locate_gcc(Language language) {
    auto program =
        program_from_environment(language == Language::c ? "LOCKSTEP_CC" : "LOCKSTEP_CXX");
    if (!program) program = find_program(driver_name(language));
    // MSYS2 does not put itself on PATH.
    if (!program && on_windows) program = find_program(msys2_folder + driver_name(language));
    return program;
}

}  // namespace

Language language_of(const fs::path& source) {
    return source.extension() == ".c" ? Language::c : Language::cxx;
}

Compiler find_gcc(Language language) {
    const auto program = locate_gcc(language);
    if (!program) throw Error(driver_name(language) + " is not on PATH; " + gcc_remedy());
    return compiler_at(*program);
}

std::optional<Compiler> find_mingw(Language language) {
    auto program = program_from_environment(language == Language::c ? "LOCKSTEP_MINGW_CC"
                                                                    : "LOCKSTEP_MINGW_CXX");
    if (!program && on_windows) program = locate_gcc(language);
    const std::string name = "x86_64-w64-mingw32-" + driver_name(language);
    if (!program) program = find_program(name + "-posix");
    if (!program) program = find_program(name);
    if (!program) return std::nullopt;
    return compiler_at(*program);
}

fs::path find_binutil(const Compiler& compiler, const std::string& name) {
    auto program = find_program((compiler.program.parent_path() / name).u8string());
    if (!program) program = find_program(name);
    if (!program)
        throw Error(name + " is not on PATH; it comes with GCC's binutils: " + gcc_remedy());
    return *program;
}

std::string compiler_version(const Compiler& compiler) {
    const BuildCache cache;
    const std::string key = Hasher().add("version").add(compiler.fingerprint).hex();
    if (const auto known = cache.load_text(key)) return *known;

    ProcessRequest request;
    request.arguments = {compiler.program.u8string(), "-dumpfullversion", "-dumpversion"};
    request.limits.wall_seconds = 60;
    const ProcessResult result = run_process(request);
    if (!result.succeeded()) {
        throw Error(compiler.program.u8string() + " " + describe_ending(result) +
                    " when asked for its version; " + gcc_remedy());
    }
    std::string version(trim(split(result.output, '-').front()));  // MinGW says "12-posix".
    cache.store_text(key, version);
    return version;
}

std::string program_fingerprint(const fs::path& program) {
    std::error_code ignored;
    return Hasher()
        .add(program.u8string())
        .add(fs::weakly_canonical(program, ignored).u8string())
        .add(std::to_string(fs::file_size(program, ignored)))
        .add(std::to_string(fs::last_write_time(program, ignored).time_since_epoch().count()))
        .hex();
}

std::optional<fs::path> program_from_environment(const std::string& variable) {
    const auto name = environment_variable(variable);
    if (!name) return std::nullopt;
    auto program = find_program(*name);
    if (!program)
        throw Error(variable + " is \"" + *name +
                    "\", which is not a program; correct it or unset it");
    return program;
}

std::string msys2_install_command(const std::string& package) {
    return std::string("pacman -S ") + msys2_prefix + package;
}

std::string gcc_remedy() {
    if (!on_windows) return "install it with `sudo apt-get install g++`";
    return "install MSYS2 (winget install MSYS2.MSYS2), then in its shell run `" +
           msys2_install_command("gcc") + "`";
}

}  // namespace lockstep
