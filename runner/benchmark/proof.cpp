// How much the exhaustive search finishes. These count schedules and scenarios, not seconds.
#include <fmt/format.h>

#include "benchmark/section.hpp"
#include "platform/installation.hpp"

namespace lockstep::benchmark {
namespace {

bool finishes_within(const std::string& name, int threads, double most) {
    const std::string define = "N=" + std::to_string(threads);
    const Report report = report_of(
        {"explore", (installation().root / "runner/cli/fixtures/search" / name).u8string(),
         "--strategy", "exhaustive", "-D", define});
    return row_at_most(name + ", " + define, report.exhausted ? "schedules" : "NOT FINISHED",
                       static_cast<double>(report.schedules), most) &&
           report.exhausted;
}

bool run_reduction(const std::vector<std::string>& /*words*/) {
    bool met = finishes_within("one-lock.c", 4, 100);
    met = finishes_within("one-lock.c", 6, 3000) && met;
    met = finishes_within("own-events.c", 6, 10) && met;
    return finishes_within("own-counters.c", 6, 10) && met;
}

bool run_proof(const std::vector<std::string>& words) {
    constexpr int few_threads = 4;
    constexpr double target = 0.8;
    protocol::Coverage all;
    for (const Exercise& exercise : graded_exercises(words)) {
        const Report report =
            report_of({"check", exercise.id, "--submission", exercise.solution().u8string()});
        protocol::Coverage small;
        for (const protocol::ScenarioCount& count : report.coverage.scenarios) {
            if (count.threads <= few_threads) small.scenarios.push_back(count);
        }
        print(fmt::format("  {:<24} {:>5} of {:>5}", exercise.id, small.total().exhausted,
                          small.total().tried));
        all.add(small);
    }
    const protocol::ScenarioCount total = all.total();
    return row_at_least(
        "scenarios exhausted", fmt::format("{} of {}", total.exhausted, total.tried),
        static_cast<double>(total.exhausted) / static_cast<double>(total.tried), target);
}

const Registration reduction({"reduction", "the schedules that an exhaustive search takes",
                              run_reduction});
const Registration proof({"proof", "the solutions' scenarios of up to four threads that are proved",
                          run_proof});

}  // namespace
}  // namespace lockstep::benchmark
