// Locks on ranges of a file. They belong to a handle, and bind every other.
#pragma once

#include "checker/win32/io/disk_files.hpp"

namespace lockstep::checker {

struct ByteRange {
    std::uint64_t offset;
    std::uint64_t size;
};

[[nodiscard]] bool is_locked_against(const DiskFile& user, ByteRange range, bool writes);

/// For a file whose last handle is being closed.
void release_locks_of(const DiskFile& file);

}  // namespace lockstep::checker
