#pragma once

#include <functional>
#include <optional>

#include "checker/engine/execution.hpp"
#include "protocol/messages.hpp"

namespace lockstep::checker {

/// Counted in schedules and work, never in seconds, so that every machine looks equally far.
struct SearchBudget {
    std::uint64_t schedules = 0;
    std::uint64_t work = ~std::uint64_t{0};
};

struct SearchPlan {
    protocol::Search kind = protocol::Search::automatic;
    SearchBudget budget;
    std::uint64_t seed = 1;
    /// More for the exhaustive search alone, beside the samplers of Search::automatic. With none,
    /// it takes its turn at the common budget.
    SearchBudget proof_budget{0, 0};
    /// Told of each run that ends cleanly. True if the subject has changed, so that what was
    /// searched systematically must be searched again.
    std::function<bool(const RunResult&)> after_run;
};

struct SearchResult {
    std::uint64_t schedules = 0;
    std::uint64_t proof_schedules = 0;  ///< how many of them came out of SearchPlan::proof_budget
    bool exhausted = false;
    /// If not exhausted: every schedule with at most this many delays has been tried.
    std::optional<unsigned> delay_bound;
    int most_threads = 0;   ///< see RunResult::most_threads
    bool diverged = false;  ///< the same schedule ran in two ways
    std::optional<Failure> failure;
    Schedule failing_schedule;
};

/// Runs schedules until one fails, none is left or the budget is spent.
SearchResult search(const Subject& subject, const SearchPlan& plan);

}  // namespace lockstep::checker
