#include "authoring/built_checker.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "checking/hosted_program.hpp"
#include "platform/installation.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace lockstep::authoring {
namespace {

ProcessResult run(std::vector<std::string> command) {
    ProcessRequest request;
    request.arguments = std::move(command);
    request.limits.wall_seconds = 60;
    return run_process(request);
}

/// These come with the compiler, and must be the ones that it links a submission with.
bool is_the_systems(std::string_view library) {
    constexpr std::array names = {"libc.",       "libm.",      "libdl.",   "librt.",
                                  "libpthread.", "libstdc++.", "libgcc_s."};
    return std::any_of(names.begin(), names.end(),
                       [&](const char* name) { return starts_with(library, name); });
}

/// From lines such as "libfmt.so.9 => /lib/libfmt.so.9 (0x7f00)".
std::set<fs::path> libraries_of(const std::vector<fs::path>& programs) {
    std::set<fs::path> libraries;
    for (const fs::path& program : programs) {
        const ProcessResult listed = run({"ldd", program.u8string()});
        for (const std::string_view line : split_lines(listed.output)) {
            const std::size_t arrow = line.find("=> /");
            if (arrow == line.npos || is_the_systems(trim(line))) continue;
            libraries.insert(fs::u8path(line.substr(arrow + 3, line.rfind(" (") - arrow - 3)));
        }
    }
    return libraries;
}

/// A library's terms go with it. Debian keeps them by the name of its package.
void add_licences(const std::set<fs::path>& libraries, FileSet& files) {
    if (!find_program("dpkg-query")) return;
    std::vector<std::string> command{"dpkg-query", "--search"};
    for (const fs::path& library : libraries)
        command.push_back("*/" + library.filename().u8string());
    const ProcessResult owners = run(command);
    std::set<std::string> packages;
    for (const std::string_view line : split_lines(owners.output))
        packages.emplace(line.substr(0, line.find(':')));
    for (const std::string& package : packages) {
        const fs::path terms = fs::path("/usr/share/doc") / package / "copyright";
        if (is_file(terms))
            files.push_back({"built/licences/" + package + ".txt", read_file(terms)});
    }
}

}  // namespace

FileSet built_checker(const std::vector<Exercise>& exercises) {
    if (on_windows) return {};
    constexpr std::uint64_t largest_program = std::uint64_t{1} << 30;
    const std::vector<fs::path> programs{installation().program, installation().host};
    FileSet files{{"built/lockstep-source.txt", "../lockstep\n"}};
    for (const fs::path& program : programs) {
        files.push_back(
            {"built/" + program.filename().u8string(), read_file(program, largest_program), true});
    }
    const std::set<fs::path> libraries = libraries_of(programs);
    for (const fs::path& library : libraries) {
        files.push_back({"built/lib/" + library.filename().u8string(), read_file(library)});
    }
    add_licences(libraries, files);
    std::set<std::string> names;
    for (const Exercise& exercise : exercises) {
        const StagedProgram checks = stage_checks(exercise.checks(), model_files());
        if (!names.insert(compiled_checks_name(checks)).second) continue;
        files.push_back({"built/" + compiled_checks_name(checks),
                         read_file(build_plugin(checks, model_files(), nullptr).library)});
    }
    return files;
}

}  // namespace lockstep::authoring
