#include "toolchain/msvc.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/encoding.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace lockstep {
namespace {

[[noreturn]] void not_found(const std::string& reason) {
    throw Error(reason +
                "; install Visual Studio or its Build Tools with \"Desktop development with C++\", "
                "or leave out --toolchain msvc");
}

std::string output_of(ProcessRequest request, const std::string& name) {
    request.limits.wall_seconds = 120;
    const ProcessResult result = run_process(request);
    if (!result.succeeded()) not_found(name + " " + describe_ending(result));
    return decode_text(result.output);
}

fs::path find_visual_studio() {
    auto vswhere = find_program("vswhere");
    if (const auto programs = environment_variable("ProgramFiles(x86)"); programs && !vswhere) {
        vswhere = find_program(*programs + "/Microsoft Visual Studio/Installer/vswhere.exe");
    }
    if (!vswhere) not_found("cannot find vswhere.exe");
    ProcessRequest request;
    request.arguments = {vswhere->u8string(),
                         "-latest",
                         "-products",
                         "*",
                         "-requires",
                         "Microsoft.VisualStudio.Component.VC.Tools.x86.x64",
                         "-property",
                         "installationPath",
                         "-utf8"};
    const std::string folder(trim(output_of(request, "vswhere")));
    if (folder.empty()) not_found("no Visual Studio has the C++ tools");
    return fs::u8path(folder);
}

/// The variables after vcvars64.bat, by their names in lower case.
std::map<std::string, std::string> developer_environment(const fs::path& visual_studio) {
    // Starting in the script's folder keeps its path, whatever it holds, away from cmd's parser.
    ProcessRequest request;
    request.directory = visual_studio / "VC" / "Auxiliary" / "Build";
    if (!is_file(request.directory / "vcvars64.bat"))
        not_found(request.directory.u8string() + " has no vcvars64.bat");
    request.arguments = {environment_variable("ComSpec").value_or("cmd"),
                         "/d",
                         "/u",
                         "/c",
                         "call",
                         ".\\vcvars64.bat",
                         ">nul",
                         "&&",
                         "set"};
    const std::string listing = output_of(request, "vcvars64.bat");
    std::map<std::string, std::string> variables;
    for (const std::string_view line : split_lines(listing)) {
        const std::size_t equals = line.find('=');
        if (equals == 0 || equals == std::string_view::npos) continue;
        variables[to_lower(line.substr(0, equals))] = line.substr(equals + 1);
    }
    return variables;
}

}  // namespace

Msvc find_msvc() {
    if (!on_windows) throw Error("--toolchain msvc works only on Windows");
    const fs::path visual_studio = find_visual_studio();
    auto variables = developer_environment(visual_studio);
    for (const std::string_view folder : split(variables["path"], ';')) {
        const fs::path cl = fs::u8path(folder) / "cl.exe";
        if (!cl.is_absolute() || !is_file(cl)) continue;
        return {{cl, program_fingerprint(cl)},
                variables["vctoolsversion"],
                {{"PATH", variables["path"]},
                 {"INCLUDE", variables["include"]},
                 {"LIB", variables["lib"]}}};
    }
    not_found("there is no cl.exe in " + visual_studio.u8string());
}

}  // namespace lockstep
