// One submission's result, for services that run checks. Each TaskResult::file should be relative
// to the top of the repository. Only Gradescope's, which can withhold them, describes hidden
// checks.
#pragma once

#include <string>

#include "classroom/marks.hpp"
#include "findings/text_report.hpp"

namespace lockstep::classroom {

std::string junit_report(const Assignment& assignment, const StudentResult& result);

/// Workflow commands that annotate the failing lines, then the report with commands turned off.
std::string github_log(const Assignment& assignment, const StudentResult& result);
/// Markdown for GITHUB_STEP_SUMMARY.
std::string github_summary(const Assignment& assignment, const StudentResult& result);

std::string gradescope_results(const Assignment& assignment, const StudentResult& result);

/// Takes the student's identity from the variables that Classroom 50's runner sets, and throws
/// Error if one is missing.
std::string classroom50_result(const Assignment& assignment, const StudentResult& result);

std::string sarif_report(const Assignment& assignment, const StudentResult& result);

/// Each exercise's report for a terminal, and the total.
std::string assignment_text(const Assignment& assignment, const StudentResult& result,
                            const TextStyle& style = {});

/// What the student may see: see without_hidden.
StudentResult shown_to_student(const Assignment& assignment, StudentResult result);

struct Location {
    std::string file;
    int line = 1;
};

/// Where to point in the repository. A place outside the submitted file, such as in the exercise's
/// header, becomes that file's first line.
Location locate(const TaskResult& result, const Place& place);

}  // namespace lockstep::classroom
