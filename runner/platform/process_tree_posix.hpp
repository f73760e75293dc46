#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace lockstep::detail {

struct ProcessTree {
    std::vector<pid_t> members;
    std::uint64_t resident_bytes = 0;
};

/// The live processes that descend from `root` or are in the group that it leads.
ProcessTree sample_tree(pid_t root);

/// Makes this process, rather than the system's first, the parent of its orphaned descendants.
void adopt_orphans();

/// Reaps, in this call or a later one, the adopted members of a group that has been killed.
void reap_orphans(pid_t group);

}  // namespace lockstep::detail
