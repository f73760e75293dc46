#include "workbook/study/doctor.hpp"

#include "base/processor.hpp"
#include "base/text.hpp"
#include "checking/compiler_trial.hpp"
#include "checking/explore.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "platform/process.hpp"
#include "platform/sandbox.hpp"
#include "platform/system.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/wine.hpp"

namespace lockstep::workbook {
namespace {

/// The first line of what a command prints. Throws Error unless it succeeds.
std::string first_line_from(const std::vector<std::string>& command, const fs::path& folder) {
    ProcessRequest request;
    request.arguments = command;
    request.directory = folder;
    request.merge_errors = true;
    request.limits.wall_seconds = 120;
    const ProcessResult result = run_process(request);
    std::string line(trim(split(result.output, '\n').front()));
    if (!result.succeeded()) {
        throw Error(command[0] + " " + describe_ending(result) + (line.empty() ? "" : ": " + line));
    }
    return line;
}

std::string try_cache(const fs::path& /*scratch*/) {
    const fs::path cache = user_cache_folder();
    make_folder(cache);
    write_file(TemporaryFolder(cache).path() / "probe", "probe");
    return "wrote to " + cache.u8string();
}

std::string try_compiler(const fs::path& source, std::string_view text) {
    const Compiler gcc = find_gcc(language_of(source));
    const std::string program = source.u8string() + ".exe";
    write_file(source, text);
    first_line_from({gcc.program.u8string(), source.u8string(), "-o", program},
                    source.parent_path());
    first_line_from({program}, source.parent_path());
    return "GCC " + compiler_version(gcc) + " built a program that ran";
}

std::string try_c(const fs::path& scratch) {
    return try_compiler(scratch / "hello.c", "int main(void) { return 0; }\n");
}

std::string try_cxx(const fs::path& scratch) {
    return try_compiler(scratch / "hello.cpp", "#include <new>\nint main() { delete new int; }\n");
}

std::string try_binutils(const fs::path& scratch) {
    const Compiler gcc = find_gcc(Language::cxx);
    const std::string program = installation().program.u8string();
    first_line_from({find_binutil(gcc, "addr2line").u8string(), "-e", program, "0"}, scratch);
    first_line_from({find_binutil(gcc, "nm").u8string(), "-u", program}, scratch);
    return "addr2line and nm read a program";
}

std::string try_doctest(const fs::path& scratch) {
    write_file(scratch / "checks.cpp", "#include <doctest/doctest.h>\n");
    first_line_from({find_gcc(Language::cxx).program.u8string(), "-I",
                     installation().check_api().u8string(), "-fsyntax-only", "checks.cpp"},
                    scratch);
    return "its header compiles";
}

std::string try_checker(const fs::path& scratch) {
    write_file(scratch / "hang.c",
               "#include <windows.h>\nint main(void) {\n"
               "    return (int)WaitForSingleObject(CreateEvent(0, 0, 0, 0), INFINITE);\n}\n");
    ExploreOptions options;
    options.use_cache = false;
    const Report report = explore_program({scratch / "hang.c"}, options);
    if (report.findings.empty()) throw Error("it missed a deadlock");
    const Finding& finding = report.findings.front();
    if (finding.kind != FindingKind::deadlock || finding.place.line != 3) {
        throw Error("it should have found a deadlock at line 3, but said: " + finding.message);
    }
    return "found a deadlock, and its line";
}

std::string try_self_test(const fs::path& /*scratch*/) {
    require_sound_compiler(Language::c);
    require_sound_compiler(Language::cxx);
    return "known programs in C and C++ got their known verdicts";
}

constexpr std::string_view win32_probe =
    "#include <windows.h>\nint main(void) { return GetCurrentThreadId() == 0; }\n";

std::string try_mingw(const fs::path& scratch) {
    const auto mingw = find_mingw(Language::cxx);
    if (!mingw) throw Error("there is no MinGW-w64 with posix threads on PATH");
    write_file(scratch / "win32.cpp", win32_probe);
    first_line_from({mingw->program.u8string(), "win32.cpp", "-static", "-o", "win32.exe"},
                    scratch);
    return "built a Windows program";
}

std::string try_wine(const fs::path& scratch) {
    const auto wine = Wine::find();
    if (!wine) throw Error("there is no wine on PATH");
    ProcessRequest request;
    request.arguments = {(scratch / "win32.exe").u8string()};
    if (!is_file(scratch / "win32.exe")) request.arguments = {"cmd.exe", "/c", "exit"};
    request.limits.wall_seconds = 120;
    const ProcessResult result = wine->run(request);
    if (!result.succeeded()) throw Error("a Windows program " + describe_ending(result));
    return "ran a Windows program";
}

std::string try_sandbox(const fs::path& scratch) {
    first_line_from(Sandbox().wrap({"true"}, {}, scratch), scratch);
    return "ran a program in isolation";
}

std::string try_gdb(const fs::path& scratch) {
    first_line_from({"gdb", "-nx", "-batch", "-ex", "print 1"}, scratch);
    return "evaluated an expression";
}

struct Probe {
    const char* tool;
    const char* needed_for;
    std::string (*use)(const fs::path& scratch);
    const char* debian_package;
    const char* msys2_package;  ///< null if the tool has no part on Windows
};

constexpr Probe probes[] = {
    {"cache", "", try_cache, "", ""},
    {"C compiler", "", try_c, "gcc", "gcc"},
    {"C++ compiler", "", try_cxx, "g++", "gcc"},
    {"doctest", "", try_doctest, "doctest-dev", "doctest"},
    {"binutils", "", try_binutils, "binutils", "binutils"},
    {"checker", "", try_checker, "", ""},
    {"self-test", "", try_self_test, "", ""},
    {"MinGW-w64", "run, bench and check --real", try_mingw, "g++-mingw-w64-x86-64-posix", "gcc"},
    {"Wine", "run, bench and check --real", try_wine, "wine wine64", nullptr},
    {"bubblewrap", "grade", try_sandbox, "bubblewrap", nullptr},
    {"gdb", "--debug", try_gdb, "gdb", "gdb"},
};

std::string install_command(const Probe& probe) {
    const std::string package = on_windows ? probe.msys2_package : probe.debian_package;
    if (package.empty()) return "";
    return on_windows ? msys2_install_command(package) : "sudo apt-get install " + package;
}

}  // namespace

void diagnose(const std::function<void(const Diagnosis&)>& report) {
    const TemporaryFolder scratch;
    for (const Probe& probe : probes) {
        if (on_windows && probe.msys2_package == nullptr) continue;
        if (on_aarch64 && (probe.use == try_mingw || probe.use == try_wine)) continue;
        Diagnosis diagnosis{probe.tool, probe.needed_for, true, "", install_command(probe)};
        try {
            diagnosis.detail = probe.use(scratch.path());
        } catch (const Error& failure) {
            diagnosis.works = false;
            diagnosis.detail = failure.what();
        }
        report(diagnosis);
    }
}

}  // namespace lockstep::workbook
