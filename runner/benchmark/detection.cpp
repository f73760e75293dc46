// How soon each wrong design is caught, over many seeds.
#include <fmt/format.h>

#include <algorithm>

#include "authoring/designs.hpp"
#include "base/lists.hpp"
#include "benchmark/section.hpp"
#include "checking/check.hpp"
#include "platform/parallel.hpp"

namespace lockstep::benchmark {
namespace {

constexpr std::uint64_t seeds = 20;
constexpr std::uint64_t margin = 10;

struct Detection {
    std::string row;
    bool met = false;
};

Detection measure(const Exercise& exercise, const WrongDesign& design) {
    std::vector<std::uint64_t> caught;
    std::uint64_t budget = 0;
    bool has_margin = true;
    for (const CheckResult& result : sweep_seeds(exercise, design.file, design.check, seeds)) {
        if (result.passed || result.caught_at == 0) continue;
        caught.push_back(result.caught_at);
        budget = std::max(budget, result.budget);
        // The first schedule is the same under every seed, so it needs no margin.
        has_margin &= result.caught_at == 1 || result.budget >= margin * result.caught_at;
    }
    const std::string name = exercise.id + "/" + design.file.filename().u8string();
    if (caught.size() < seeds) {
        return {fmt::format("  {:<60} MISSED under {} seeds", name, seeds - caught.size()), false};
    }
    std::sort(caught.begin(), caught.end());
    return {fmt::format("  {:<60} {:>6} {:>6} {:>7}{}", name, caught[seeds / 2], caught.back(),
                        budget, has_margin ? "" : "  MISSED the margin"),
            has_margin};
}

bool run(const std::vector<std::string>& words) {
    print(fmt::format("  {:<60} {:>6} {:>6} {:>7}", "design", "median", "worst", "budget"));
    std::size_t total = 0;
    std::size_t met = 0;
    for (const Exercise& exercise : graded_exercises(words)) {
        std::vector<WrongDesign> designs = {
            {exercise.starter(), exercise.starter_finding, exercise.starter_check}};
        append(designs, mapped(wrong_design_files(exercise), read_wrong_design));
        std::vector<Detection> detections(designs.size());
        run_in_parallel(designs.size(), 0,
                        [&](std::size_t i) { detections[i] = measure(exercise, designs[i]); });
        for (const Detection& detection : detections) {
            print(detection.row);
            met += detection.met ? 1 : 0;
        }
        total += detections.size();
    }
    print(fmt::format("  {} of {} are caught under all {} seeds, within a tenth of the budget.",
                      met, total, seeds));
    return met == total;
}

const Registration registration({"detection", "the schedule at which each wrong design is caught",
                                 run, false});

}  // namespace
}  // namespace lockstep::benchmark
