// What a Visual Studio project, or a compile_commands.json, says of how to build a program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep {

struct Project {
    std::vector<std::filesystem::path> sources;
    std::vector<std::filesystem::path> include_dirs;  ///< those that exist
    std::vector<std::string> defines;                 ///< NAME or NAME=VALUE
    int standard = 0;                                 ///< as GuestOptions has it
    bool is_cxx = false;                              ///< its .c files are compiled as C++
};

bool is_project_file(const std::filesystem::path& file);

/// Of several configurations it takes Debug for x64, or the nearest. Throws Error if the file is
/// damaged, or names no source or one that is missing.
Project read_project(const std::filesystem::path& file);

}  // namespace lockstep
