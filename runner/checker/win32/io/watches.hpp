// Watching a folder for what other processes do to it.
#pragma once

#include "checker/win32/win32.hpp"

namespace lockstep::checker {

/// The rest of a CreateFile step.
HANDLE open_folder(const char* path, DWORD flags);

}  // namespace lockstep::checker
