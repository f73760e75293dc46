#include "examples/model_side.hpp"

#include "checking/explore.hpp"

namespace lockstep {

void run_side_on_model(const std::filesystem::path& source, SideRun& side) {
    ExploreOptions options;
    options.schedules = 1;
    options.collect_outcomes = true;
    options.idle_timeouts = true;
    const Report report = explore_program({source}, options);
    if (!report.findings.empty()) {
        const Finding& finding = report.findings.front();
        side.exit_code = 1;
        side.output = finding.details;
        side.failure = "stopped on the model: " + finding.message;
        side.conclusive = finding.conclusive;
        return;
    }
    if (report.outcomes.empty()) throw Error("the model gave no outcome: " + report.error);
    side.output = report.outcomes.front().output;
    side.exit_code = report.outcomes.front().exit_code;
    if (side.exit_code != 0) side.failure = "exited with status " + std::to_string(side.exit_code);
}

}  // namespace lockstep
