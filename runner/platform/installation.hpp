#pragma once

#include <filesystem>
#include <string>

namespace lockstep {

/// Where Lockstep's own files are. Treat them all as read-only.
struct Installation {
    /// The checkout, or an installed share/lockstep, which is laid out alike: the course's four
    /// folders, docs/, and the program's source (CMakeLists.txt, cmake/ and runner/).
    std::filesystem::path root;
    std::filesystem::path program;  ///< lockstep
    std::filesystem::path host;     ///< lockstep-host

    std::filesystem::path course() const { return root; }
    std::filesystem::path model_headers() const { return root / "runner/checker/win32/include"; }
    std::filesystem::path guest_support() const { return root / "runner/checker/guest"; }
    std::filesystem::path check_api() const { return root / "runner/checker/api"; }
};

/// The installation that `executable` belongs to, in a build tree or an installed one.
Installation find_installation(const std::filesystem::path& executable);

/// That of the running program, which may be a test.
const Installation& installation();

/// Such as "0.1.0".
std::string lockstep_version();

}  // namespace lockstep
