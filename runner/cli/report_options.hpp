// What `check` and `explore` share.
#pragma once

#include "cli/command.hpp"
#include "findings/report_output.hpp"

namespace lockstep::cli {

inline void declare_report_options(Parameters& parameters, ReportOutput& output) {
    parameters.option("--html", "FILE", output.html,
                      "Also write a page that steps through the schedule");
    parameters.flag("--all", output.all, "Show every step of every finding");
}

inline int exit_status(Verdict verdict) {
    return static_cast<int>(verdict);
}

}  // namespace lockstep::cli
