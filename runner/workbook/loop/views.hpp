// Screens that the loop opens, each of which returns when the learner leaves it.
#pragma once

#include "findings/report.hpp"
#include "workbook/screen/screen.hpp"
#include "workbook/study/study.hpp"

namespace lockstep::workbook {

/// The exercise that the learner picks from the list, or null.
const Exercise* pick_exercise(Screen& screen, const Study& study, const Exercise& current);

/// The finding that the report leads with, if it has a schedule; or null.
const Finding* traced_finding(const Report& report);

/// One step of a schedule beside the source, with each thread marked at the line that it reached.
Frame trace_frame(const Report& report, const Finding& finding, std::size_t step, Look look,
                  int rows);

void step_through(Screen& screen, const Report& report, const Finding& finding);

}  // namespace lockstep::workbook
