#include "findings/coverage_text.hpp"

#include <fmt/format.h>

#include "findings/folding.hpp"

namespace lockstep {

std::string coverage_label(const CheckResult& check) {
    const protocol::ScenarioCount all = check.coverage.total();
    // Results of the first release count no scenarios, and their `exhausted` proved less.
    if (!check.passed || all.tried == 0) return "";
    if (check.exhausted) return "proved";
    if (all.exhausted == 0) return "sampled";
    if (all.exhausted == all.tried) return fmt::format("proved up to size {}", check.size_reached);
    return fmt::format("{} of {} proved", all.exhausted, all.tried);
}

std::string coverage_sentence(const Report& report) {
    const std::string opening = "Nothing found in " + counted(report.schedules, "schedule");
    if (report.exhausted) return opening + ", which exhausted the model's search.";

    std::string sentence = opening + "; others exist, so this is evidence, not proof.";
    const protocol::ScenarioCount all = report.coverage.total();
    if (!report.exercise.empty() && all.exhausted != 0) {
        sentence =
            fmt::format("{}. Of {}, {} proved and {} only sampled.", opening,
                        counted(all.tried, "scenario"), all.exhausted, all.tried - all.exhausted);
    }
    if (const int bound = report.coverage.delay_bound().value_or(0); bound > 0) {
        sentence += " Every schedule with up to " + counted(bound, "delay") + " was tried.";
    }
    return sentence;
}

}  // namespace lockstep
