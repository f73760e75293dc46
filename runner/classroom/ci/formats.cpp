#include "classroom/ci/formats.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"
#include "classroom/ci/junit.hpp"
#include "classroom/results/page.hpp"

namespace lockstep::classroom {

std::string junit_report(const Assignment& assignment, const StudentResult& result) {
    return fmt::format(
        "{}{}{}", junit_start,
        junit_suites(assignment, shown_to_student(assignment, result), JunitDetail::timelines),
        junit_end);
}

std::string assignment_text(const Assignment& assignment, const StudentResult& result,
                            const TextStyle& style) {
    std::string text;
    for (const std::string& note : result.notes) {
        text += terminal_safe_line(note) + ".\n";
    }
    const StudentResult shown = shown_to_student(assignment, result);
    for (const TaskResult& task : shown.tasks) text += report_text(task.report, style) + "\n";
    return text + fmt::format("{}: {}\n", terminal_safe_line(assignment.title),
                              describe_mark(mark_of(assignment, result), assignment.max_score()));
}

StudentResult shown_to_student(const Assignment& assignment, StudentResult result) {
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        Report& report = result.tasks[task].report;
        report = without_hidden(assignment.tasks[task], std::move(report));
    }
    return result;
}

Location locate(const TaskResult& result, const Place& place) {
    const std::vector<SourceFile>& sources = result.report.sources;
    const bool is_in_submission =
        place.known() && !sources.empty() && place.file == sources[0].name;
    return {result.file, is_in_submission ? place.line : 1};
}

}  // namespace lockstep::classroom
