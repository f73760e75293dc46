// Finding compilers. Only compiler_version starts a process.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lockstep {

enum class Language { c, cxx };

/// C for a name that ends in .c; otherwise C++.
Language language_of(const std::filesystem::path& source);

struct Compiler {
    std::filesystem::path program;  ///< absolute
    std::string fingerprint;        ///< changes when the compiler does: part of every cache key
};

/// The GCC for this system: LOCKSTEP_CC or LOCKSTEP_CXX, or else gcc or g++ on PATH. Throws Error,
/// with the remedy, if there is none.
Compiler find_gcc(Language language);

/// MinGW-w64 with posix threads: LOCKSTEP_MINGW_CC or LOCKSTEP_MINGW_CXX, or else from PATH. On
/// Windows it is the system's GCC.
std::optional<Compiler> find_mingw(Language language);

/// A program that goes with a compiler, such as addr2line or nm: the one beside it, or on PATH.
/// Throws Error, with the remedy, if there is none.
std::filesystem::path find_binutil(const Compiler& compiler, const std::string& name);

/// Such as "12.2.0". It is cached. Throws Error if the compiler does not run.
std::string compiler_version(const Compiler& compiler);

/// From the program's path, size and time of change.
std::string program_fingerprint(const std::filesystem::path& program);

/// The program that `variable` names, if it is set. Throws Error if there is no such program.
std::optional<std::filesystem::path> program_from_environment(const std::string& variable);

/// How to get GCC on this system, as a clause: "install it with ...".
std::string gcc_remedy();

std::string msys2_install_command(const std::string& package);

}  // namespace lockstep
