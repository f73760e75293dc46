// The standard handles, which are not kernel objects here.
#pragma once

#include "checker/win32/win32.hpp"

namespace lockstep::checker {

bool is_console(HANDLE handle);

/// ReadFile and WriteFile, on such a handle.
BOOL read_console_bytes(HANDLE console, void* bytes, DWORD size, LPDWORD read);
BOOL write_console_bytes(HANDLE console, const void* bytes, DWORD size, LPDWORD written);

}  // namespace lockstep::checker
