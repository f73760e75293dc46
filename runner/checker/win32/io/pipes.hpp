#pragma once

#include <string_view>

#include "checker/win32/win32.hpp"

namespace lockstep::checker {

bool is_pipe_name(std::string_view path);

/// The rest of a CreateFile step that names a pipe.
HANDLE open_pipe(std::string_view path, bool reads, bool writes, DWORD flags);

}  // namespace lockstep::checker
