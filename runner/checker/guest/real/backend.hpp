// How a real run reports. See backend_windows.cpp.
#pragma once

#include <string>

namespace lockstep::real {

void say(const char* word, const std::string& text = "");

/// Ends the process at once, whatever its other threads are doing.
[[noreturn]] void conclude(const char* word, const std::string& text = "");

[[noreturn]] void leave_out(const char* need);

}  // namespace lockstep::real
