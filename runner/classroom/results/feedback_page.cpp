#include "classroom/results/feedback_page.hpp"

#include "base/escape.hpp"
#include "classroom/results/page.hpp"
#include "findings/html_report.hpp"
#include "findings/text_report.hpp"
#include "text/html.hpp"

namespace lockstep::classroom {
namespace {

Json task_values(const Task& task, const TaskResult& result) {
    const Report report = without_hidden(task, result.report);
    Json values = {{"exercise", task.exercise},
                   {"mark", describe_mark(mark_of(task, report), task.weight)},
                   {"file", result.file},
                   {"sentence", report.verdict == Verdict::pass ? verdict_sentence(report) : ""},
                   {"review", review_reason(report)},
                   {"checks_html", report.checks.empty() ? "" : checks_table(task, report)},
                   {"marking_note", marking_note(report)}};
    for (const Finding& finding : report.findings) {
        values["findings"].push_back({{"is_first", &finding == report.findings.data()},
                                      {"check", finding.check},
                                      {"finding_html", finding_html(finding)}});
    }
    return values;
}

}  // namespace

std::string checks_table(const Task& task, const Report& report) {
    const bool is_marked = review_reason(report).empty();
    Json values;
    for (const CheckMark& check : check_marks(task, report)) {
        values["checks"].push_back({{"name", terminal_safe_line(check.name)},
                                    {"topic", terminal_safe_line(check.topic)},
                                    {"state", describe_state(check.state)},
                                    {"earned", is_marked ? format_mark(check.earned) : "?"},
                                    {"worth", format_mark(check.worth)}});
    }
    return fill_template("classroom/assets/checks.html", values);
}

std::string feedback_page(const Assignment& assignment, const StudentResult& result) {
    const std::string student = describe_student(result.student);
    Json values = {{"title", assignment.title},
                   {"student", student},
                   {"mark", describe_mark(mark_of(assignment, result), assignment.max_score())},
                   {"notes", result.notes}};
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        values["tasks"].push_back(task_values(assignment.tasks[task], result.tasks[task]));
    }
    return standalone_page({assignment.title + ": " + student,
                            fill_template("classroom/assets/feedback.html", values),
                            {results_style, finding_style}});
}

}  // namespace lockstep::classroom
