#include "platform/handle_windows.hpp"

#include <shellapi.h>

#include <algorithm>
#include <bitset>

#include "platform/files.hpp"
#include "platform/system.hpp"

namespace lockstep {
namespace {

/// The most that a variable or a path can hold, with its terminator.
constexpr DWORD longest_text = 32768;

}  // namespace

std::optional<std::string> environment_variable(const std::string& name) {
    std::wstring value(longest_text, L'\0');
    const DWORD size =
        GetEnvironmentVariableW(detail::widen(name).c_str(), value.data(), longest_text);
    if (size == 0 || size >= longest_text) return std::nullopt;
    return detail::narrow({value.data(), size});
}

void set_environment_variable(const std::string& name, const std::optional<std::string>& value) {
    // This sets the C library's copy as well as the system's. An empty value removes it.
    _wputenv(detail::widen(name + "=" + value.value_or("")).c_str());
}

// main's own arguments are in the ANSI code page, which cannot spell every name.
std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (wide == nullptr) detail::throw_last_error("cannot read the command line");
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(detail::narrow(wide[i]));
    LocalFree(static_cast<void*>(wide));
    return arguments;
}

fs::path executable_path() {
    std::wstring path(longest_text, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_text));
    return path;
}

fs::path user_cache_folder() {
    if (const auto chosen = environment_variable("LOCKSTEP_CACHE_DIR"))
        return fs::absolute(fs::u8path(*chosen));
    const auto local = environment_variable("LOCALAPPDATA");
    return (local ? fs::u8path(*local) : fs::temp_directory_path()) / "lockstep";
}

int core_count() {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return std::max(1, static_cast<int>(std::bitset<64>(allowed).count()));
}

}  // namespace lockstep
