// Whether the model explains a history.
#pragma once

#include "checker/contracts/history.hpp"

namespace lockstep::contracts {

/// Where the best explanation of a history breaks down.
struct Breach {
    /// From the least telling to the most.
    enum class Kind { owed_callback, stuck, not_blocked, wrong_result };

    Kind kind = Kind::stuck;
    Entry entry;
    std::optional<Value> expected;
    Clause clause = "";
    Instant at = 0;
};

struct Verdict {
    std::optional<Breach> breach;
    bool is_decided = true;  ///< false if there were too many orders to try
    std::uint64_t work = 0;  ///< what judging took, in about the units of a schedule's own work
};

/// Looks for an order in which each entry takes effect while it is under way, with the result that
/// the model gives, and in which the model blocks whatever is blocked or missing at each rest.
Verdict judge(const Specification& specification, const Program& program, const History& history);

/// "thread B's pop() returned 2, not 1".
std::string describe(const Specification& specification, const Program& program,
                     const Breach& breach);

}  // namespace lockstep::contracts
