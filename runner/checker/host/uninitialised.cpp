#include "checker/host/uninitialised.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "checker/engine/limits.hpp"
#include "checker/strategies/replay.hpp"

namespace lockstep::checker {
namespace {

/// No thread has this number, so no strategy takes the deviation for one of its own.
constexpr Place garbage_place{limits::threads + 1, 0};

/// The likeliest to change what a program does come first.
constexpr std::array<Garbage, garbage_kinds> every_garbage{Garbage::usual,    Garbage::zeros,
                                                           Garbage::int_ones, Garbage::byte_ones,
                                                           Garbage::all_bits, Garbage::recycled};

/// Not every read is seen, so these get a few schedules even if none was.
bool is_always_tried(Garbage garbage) {
    return garbage == Garbage::zeros || garbage == Garbage::int_ones;
}

constexpr std::uint64_t longest_run_to_repeat_unasked = 250'000;

SearchPlan plan_after(const SearchResult& first, const SearchPlan& whole, bool saw_garbage) {
    if (saw_garbage && first.exhausted) return whole;
    // A check has hundreds of scenarios, which run the same code.
    const std::uint64_t few = rules.has_scenario && !saw_garbage ? 4 : 64;
    const std::uint64_t share = saw_garbage ? 4 : 200;
    SearchPlan plan;
    plan.kind = whole.kind;
    plan.seed = whole.seed;
    plan.after_run = whole.after_run;
    plan.budget = {std::min(first.schedules, std::max(few, first.schedules / share)),
                   std::max(longest_run_to_repeat_unasked, whole.budget.work / share)};
    return plan;
}

/// Something that two runs may differ in.
using Symptom = std::string (*)(const RunResult&);

std::string which_failure(const RunResult& result) {
    if (!result.failure) return "";
    const Failure& failure = *result.failure;
    return std::string(to_string(failure.kind)) + std::to_string(failure.identity) + failure.clause;
}

std::string failure_in_words(const RunResult& result) {
    return result.failure ? which_failure(result) + result.failure->message : "";
}

std::string results(const RunResult& result) {
    return std::to_string(result.exit_code) + ' ' + result.output;
}

/// The least number in (low, high] for which `holds`, which it does for high and not for low.
template <class Predicate>
std::uint64_t bisect(std::uint64_t low, std::uint64_t high, Predicate holds) {
    while (high - low > 1) {
        const std::uint64_t middle = low + (high - low) / 2;
        (holds(middle) ? high : low) = middle;
    }
    return high;
}

/// Runs one schedule again and again, to find the read of garbage on which a symptom depends.
class Tracer {
public:
    Tracer(const Subject& subject, const Schedule& schedule)
        : subject_(subject), schedule_(schedule) {}

    /// Goes by the first of `symptoms` that another kind of garbage changes.
    std::optional<GarbageTrial::Plan> trace(std::initializer_list<Symptom> symptoms) {
        const RunResult original = run_with({});
        const std::uint64_t bytes = bytes_filled_;
        if (bytes == 0) return std::nullopt;
        std::vector<std::pair<Garbage, RunResult>> others;
        for (const Garbage other : every_garbage) {
            if (other != garbage_in_use()) others.emplace_back(other, run_with({other, 0}));
        }
        for (const Symptom symptom : symptoms) {
            const std::string seen = symptom(original);
            for (const auto& [other, result] : others) {
                // What differs between two equal runs has some other cause.
                if (symptom(result) != seen && symptom(run_with({})) == seen)
                    return narrow_down(other, bytes, symptom, seen);
            }
        }
        return std::nullopt;
    }

private:
    const RunResult& run_with(const GarbageTrial::Plan& plan) {
        const GarbageTrial trial(plan);
        Replay strategy(schedule_);
        const RunResult& result = execute(subject_, strategy);
        bytes_filled_ = trial.bytes_filled();
        moments_ = trial.moments();
        return result;
    }

    /// First to a byte whose garbage brings the symptom, and then to the moment from which it is
    /// too late to put that byte right.
    GarbageTrial::Plan narrow_down(Garbage other, std::uint64_t bytes, Symptom symptom,
                                   const std::string& seen) {
        const std::uint64_t first_bytes = bisect(0, bytes, [&](std::uint64_t count) {
            return symptom(run_with({other, count})) == seen;
        });
        run_with({other, first_bytes});
        const std::uint64_t too_late = bisect(0, moments_ + 1, [&](std::uint64_t moment) {
            return symptom(run_with({other, first_bytes, moment})) == seen;
        });
        return {other, first_bytes, GarbageTrial::all, too_late};
    }

    const Subject& subject_;
    const Schedule& schedule_;
    std::uint64_t bytes_filled_ = 0;
    std::uint64_t moments_ = 0;
};

}  // namespace

SearchResult search_with_any_garbage(const Subject& subject, const SearchPlan& plan) {
    garbage_was_read = false;
    SearchResult first = search(subject, plan);
    const bool saw_garbage = garbage_was_read;
    if (first.failure || first.diverged) return first;
    if (!saw_garbage && last_result.work > longest_run_to_repeat_unasked) return first;

    const SearchPlan again = plan_after(first, plan, saw_garbage);
    for (const Garbage garbage : every_garbage) {
        if (garbage == Garbage::usual || !(saw_garbage || is_always_tried(garbage))) continue;
        use_garbage(garbage);
        SearchResult result = search(subject, again);
        result.failing_schedule = naming_garbage(std::move(result.failing_schedule));
        use_garbage(Garbage::usual);
        if (result.failure) {
            result.schedules += first.schedules;
            return result;
        }
        if (saw_garbage && !result.exhausted) first.exhausted = false;
    }
    return first;
}

ScheduleGarbage::ScheduleGarbage(const Schedule& schedule) {
    for (const Deviation& deviation : schedule) {
        if (deviation.place.thread == garbage_place.thread && deviation.value < garbage_kinds)
            use_garbage(static_cast<Garbage>(deviation.value));
    }
}

Schedule naming_garbage(Schedule schedule) {
    const auto names_garbage = [](const Deviation& deviation) {
        return deviation.place.thread == garbage_place.thread;
    };
    if (garbage_in_use() != Garbage::usual &&
        std::none_of(schedule.begin(), schedule.end(), names_garbage))
        schedule.push_back({garbage_place, static_cast<std::uint32_t>(garbage_in_use())});
    return schedule;
}

std::optional<GarbageTrial::Plan> trace_failure_to_garbage(const Subject& subject,
                                                           const Schedule& schedule) {
    return Tracer(subject, schedule).trace({which_failure, failure_in_words});
}

void warn_of_garbage_in_results(const Subject& subject) {
    const Schedule in_order;
    const bool was_capturing = std::exchange(settings.capture_output, true);
    const std::optional<GarbageTrial::Plan> plan = Tracer(subject, in_order).trace({results});
    settings.capture_output = was_capturing;
    if (!plan) return;
    GarbageTrial trial(*plan);
    Recorder recorder;
    Replay strategy;
    execute(subject, strategy, &recorder);
    warn(FindingKind::assertion,
         "what the program prints or returns depends on a read of uninitialised memory",
         trial.show_read(recorder));
}

}  // namespace lockstep::checker
