#include <windows.h>

#include "platform/browser.hpp"

namespace lockstep {

bool open_in_browser(const std::filesystem::path& page) {
    constexpr INT_PTR last_error_code = 32;
    const auto result = reinterpret_cast<INT_PTR>(
        ShellExecuteW(nullptr, L"open", page.c_str(), nullptr, nullptr, SW_SHOWNORMAL));
    return result > last_error_code;
}

}  // namespace lockstep
