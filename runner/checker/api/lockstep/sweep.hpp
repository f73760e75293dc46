// Scenarios with a number in them, which Lockstep varies: how many there are of something, or the
// value of an argument. A failure names the least number that shows it. See docs/contracts.md.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "check.hpp"

namespace lockstep::check {

/// An argument or a result. A bool is 0 or 1.
using Value = std::int64_t;

/// The values that an argument or a size may take.
struct Domain {
    std::vector<Value> common;  ///< empty for fresh()
    std::vector<Value> rare;
    Value most = 0;

    /// Values that need few schedules: empty, negative, extreme.
    [[nodiscard]] Domain also(std::initializer_list<Value> values) const {
        return {common, values, most};
    }
    /// Every value from 1 to `bound` is legal, so the bound, the edges of 8, 16 and 32 bits, and
    /// one past each constant in the submission are tried too.
    [[nodiscard]] Domain up_to(Value bound) const { return {common, rare, bound}; }
};

/// A few small values, the plainest first.
inline Domain one_of(std::initializer_list<Value> values) {
    return {values, {}, 0};
}

/// How far a count is taken.
struct Scale {
    Value most;      ///< always
    Value furthest;  ///< if that passes a constant in the submission
};

/// For a contract that sets no bound.
constexpr Scale any_number{257, 5000};
/// The same, for threads: one more than a single Win32 wait can name.
constexpr Scale any_number_of_threads{65, 300};

constexpr Scale at_most(Value bound) {
    return {bound, bound};
}

/// Like holds(), for counts that rise from 1. Those up to 3 get `budget`, and the rest a schedule
/// or two. It stops, and holds, at a count that is too large for the model. `what` is counted.
bool holds_at_scale(Clause promise, const char* what, Scale scale,
                    const std::function<void(int count)>& scenario, Budget budget = {40});

/// Like holds(), for each value of the argument `what`. The common ones get `budget`.
bool holds_for_each(Clause promise, const char* what, const Domain& domain,
                    const std::function<void(Value value)>& scenario, Budget budget = {40});

}  // namespace lockstep::check
