// Linking a DLL that calls the host. Unlike a shared object, a DLL can leave nothing undefined, so
// each such name gets a stub that jumps through a slot of a table, and the host fills in the table.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "platform/process.hpp"

namespace lockstep {

/// The assembly for those stubs, and for `lockstep_imports`: pairs of a name and its slot, up to a
/// null name.
std::string import_stubs(const std::set<std::string>& names);

/// The names that a linker's messages call undefined.
std::vector<std::string> undefined_references(std::string_view messages);

struct DllImports {
    std::set<std::string> always;  ///< imported even though a library defines them
    std::function<bool(const std::string& name)> when_undefined;
};

using RunLinker = std::function<ProcessResult(const std::vector<std::string>& command)>;

/// Runs the GCC `command`, in `folder`, once to learn what is undefined and again with its stubs.
ProcessResult link_dll(std::vector<std::string> command, const std::filesystem::path& folder,
                       DllImports imports, const RunLinker& run);

}  // namespace lockstep
