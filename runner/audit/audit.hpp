// The synchronisation inventory of C and C++ source that need not compile.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "audit/inventory.hpp"

namespace lockstep::audit {

/// Audits a folder, or one file. Throws Error if there is nothing there that can be read.
Inventory audit_tree(const std::filesystem::path& path,
                     const std::vector<std::string>& excluded = {},
                     const std::string& encoding = "");

/// Gives the bytes of a file, or throws Error. It is asked twice for each.
using FileReader = std::function<std::string(const std::string& file)>;

/// Audits these files, which are sorted. One that cannot be read gets a note.
Inventory audit_files(const std::vector<std::string>& files, const FileReader& read);

}  // namespace lockstep::audit
