#pragma once

#include <filesystem>
#include <string>

namespace lockstep {

/// "file:///home/my%20work/a.html".
std::string file_address(const std::filesystem::path& file);

/// Asks the desktop to show the page, and does not wait. False if there is no desktop to ask.
bool open_in_browser(const std::filesystem::path& page);

}  // namespace lockstep
