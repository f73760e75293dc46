// Stands in for MSYS2's gcc, g++, nm and addr2line under Wine, since Debian has no GCC that runs on
// Windows. It hands its arguments, with only their paths respelled, to the cross tool of its own
// name, and answers as a Windows build of that tool would: with drive letters and CRLF. The tools
// in a folder `cross` beside it come before the system's.
#include <cstdio>
#include <iostream>
#include <iterator>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/handle_windows.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

std::string unix_path(const fs::path& path) {
    using Convert = char* (*)(const wchar_t*);
    const FARPROC found = GetProcAddress(GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
    const auto convert = reinterpret_cast<Convert>(reinterpret_cast<void*>(found));
    return convert(path.c_str());
}

/// A path is the end of an argument, from its drive letter on: -IZ:\folder.
std::string respelled(const std::string& argument) {
    const std::string text = replace_all(argument, "\\", "/");
    const std::size_t colon = text.find(":/");
    if (colon == 0 || colon == std::string::npos) return starts_with(text, "./") ? text : argument;
    return text.substr(0, colon - 1) + unix_path(fs::u8path(text.substr(colon - 1, 3))) + "/" +
           text.substr(colon + 2);
}

std::string script_for(const std::vector<std::string>& arguments, const fs::path& folder) {
    const std::string tool = executable_path().stem().u8string();
    std::string command = "x86_64-w64-mingw32-" + tool + (starts_with(tool, "g") ? "-posix" : "");
    for (const std::string& argument : arguments) command += " " + shell_quote(respelled(argument));
    const std::string others = shell_quote(unix_path(executable_path().parent_path()) + "/cross");
    return "export PATH=" + others + ":/usr/bin:/bin LC_ALL=C\nunset TMPDIR TMP TEMP\nfiles=" +
           shell_quote(unix_path(folder)) + "\ncd -P " +
           shell_quote(unix_path(fs::current_path())) +
           "\nprintf %s \"$PWD\" >\"$files/folder\"\n" + command +
           R"( <"$files/in" >"$files/out" 2>"$files/err"; echo $? >"$files/ended"; mv "$files/ended" "$files/status")";
}

/// Wine can start a Linux program, but gives no handle to wait on.
void run_script(const fs::path& folder) {
    std::wstring line = detail::widen("sh " + windows_quote(unix_path(folder / "script")));
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION ignored{};
    if (!CreateProcessW(L"Z:\\bin\\sh", line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                        &startup, &ignored)) {
        detail::throw_last_error("cannot start the shell");
    }
    while (!is_file(folder / "status")) Sleep(10);
}

int relay(const std::vector<std::string>& arguments) {
    const TemporaryFolder folder;
    write_file(folder.path() / "in", std::string(std::istreambuf_iterator<char>(std::cin), {}));
    write_file(folder.path() / "script", script_for(arguments, folder.path()));
    run_script(folder.path());

    const auto as_on_windows = [&](const char* name) {
        const std::string text =
            replace_all(read_file(folder.path() / name), read_file(folder.path() / "folder") + "/",
                        fs::current_path().u8string() + "/");
        return replace_all(text, "\n", "\r\n");
    };
    write_to(Stream::output, as_on_windows("out"));
    write_to(Stream::errors, as_on_windows("err"));
    return std::stoi(read_file(folder.path() / "status"));
}

}  // namespace
}  // namespace lockstep

int main(int argc, char** argv) try {
    lockstep::prepare_terminal();
    return lockstep::relay(lockstep::program_arguments(argc, argv));
} catch (const std::exception& failure) {
    std::fprintf(stderr, "relay: %s\n", failure.what());
    return 2;
}
