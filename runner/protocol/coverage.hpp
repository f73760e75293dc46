// How far the searches of a check, or the one search of a program, looked.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace lockstep::protocol {

/// The scenarios that had at most `threads` threads alive at once, and in some schedule so many.
struct ScenarioCount {
    int threads = 0;
    std::uint64_t tried = 0;
    std::uint64_t exhausted = 0;
};

struct Coverage {
    static constexpr int no_bound = -1;
    static constexpr int every_bound = std::numeric_limits<int>::max();

    /// Adds one search, in which no schedule with up to `delays` delays fails. That is
    /// `every_bound` if it was exhausted.
    void add_search(int threads, int delays);
    void add(const Coverage& more);

    /// Nothing if all were exhausted, or if one finished no bound at all.
    [[nodiscard]] std::optional<int> delay_bound() const;
    [[nodiscard]] ScenarioCount total() const;

    std::vector<ScenarioCount> scenarios;  ///< by rising number of threads
    int least_delays = every_bound;
};

}  // namespace lockstep::protocol
