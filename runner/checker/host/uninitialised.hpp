// Finding behaviour that depends on uninitialised memory, by varying the garbage in it.
#pragma once

#include <optional>

#include "checker/memory/garbage_trial.hpp"
#include "checker/strategies/search.hpp"

namespace lockstep::checker {

/// Like search(), and if that finds nothing, the same under other kinds of garbage. A failure's
/// schedule says which. Only a search that finds something adds to the count of schedules.
SearchResult search_with_any_garbage(const Subject& subject, const SearchPlan& plan);

/// Puts in use, for its own life, the garbage that a schedule names.
class ScheduleGarbage {
public:
    explicit ScheduleGarbage(const Schedule& schedule);
    ScheduleGarbage(const ScheduleGarbage&) = delete;
    ScheduleGarbage& operator=(const ScheduleGarbage&) = delete;
    ~ScheduleGarbage() { use_garbage(Garbage::usual); }
};

/// `schedule`, as a run gave it, with the garbage in use named in it.
Schedule naming_garbage(Schedule schedule);

/// In operations. Tracing runs a schedule some fifty times.
constexpr std::uint64_t longest_run_to_trace = 15'000'000;

/// If the way that `schedule` fails depends on garbage: the trial that, recorded, shows the read.
std::optional<GarbageTrial::Plan> trace_failure_to_garbage(const Subject& subject,
                                                           const Schedule& schedule);

/// Warns if the output or the exit status of the default schedule depends on garbage.
void warn_of_garbage_in_results(const Subject& subject);

}  // namespace lockstep::checker
