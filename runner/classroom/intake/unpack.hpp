// Copying what one student handed in to a folder of our own, with every zip in it expanded.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "classroom/intake/file_tree.hpp"

namespace lockstep::intake {

/// For one student, with all nested archives counted together.
struct UnpackLimits {
    std::size_t entries = 5000;
    std::uint64_t bytes = 100U << 20;
    int archive_depth = 3;
    std::size_t folder_depth = 32;
};

/// Copies `files` of `tree` into `folder`, each under its TreeEntry::path, and returns a sentence
/// for everything that it had to leave out. Nothing lands outside `folder`, and no link is made.
/// Only the start of a file that cannot be source code is copied: enough to say what it is.
/// Throws SubmissionError if `files` themselves are damaged or pass a limit.
std::vector<std::string> unpack(const FileTree& tree, const std::vector<TreeEntry>& files,
                                const std::filesystem::path& folder,
                                const UnpackLimits& limits = {});

/// `name` as a file's name that is valid, and means nothing special, on Linux and Windows.
std::string portable_name(std::string_view name);

}  // namespace lockstep::intake
