#include "classroom/results/feedback_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/escape.hpp"
#include "classroom/results/page.hpp"
#include "findings/html_report.hpp"
#include "findings/text_report.hpp"

namespace lockstep::classroom {
namespace {

std::string findings_html(const Report& report) {
    std::string html;
    bool is_first = true;
    for (const Finding& finding : report.findings) {
        html +=
            fmt::format("<details{}><summary>{}</summary>\n{}</details>\n",
                        std::exchange(is_first, false) ? " open" : "",
                        escape_html(finding.check.empty() ? "Building the file" : finding.check),
                        finding_html(finding));
    }
    return html;
}

std::string task_html(const Task& task, const TaskResult& result) {
    const Report report = without_hidden(task, result.report);
    std::string html =
        fmt::format("<h2>{} <span class=\"faint\">{}</span></h2>\n", escape_html(task.exercise),
                    describe_mark(mark_of(task, report), task.weight));
    if (!result.file.empty()) {
        html += fmt::format(
            "<p>Graded file: <code>{}</code>. {}</p>\n", escape_html(result.file),
            report.verdict == Verdict::pass ? escape_html(verdict_sentence(report)) : "");
    }
    if (const std::string reason = review_reason(report); !reason.empty()) {
        html += fmt::format(
            "<p class=\"undecided\">No mark was given, because a person has to "
            "look at this: {}</p>\n",
            escape_html(reason));
    }
    if (!report.checks.empty()) {
        html += "<div class=\"scroll\">" + checks_table(task, report) + "</div>\n";
    }
    if (std::any_of(report.checks.begin(), report.checks.end(), [&](const CheckResult& check) {
            return check.passed && earned_points(report, check) < check.points;
        })) {
        html += "<p>Passed checks earn marks only once the basic check passes too.</p>\n";
    }
    return html + findings_html(report);
}

}  // namespace

std::string checks_table(const Task& task, const Report& report) {
    const bool is_marked = review_reason(report).empty();
    std::string html =
        "<table class=\"list\">\n<tr><th>Check</th><th>Topic</th><th>Result</th>"
        "<th class=\"number\">Marks</th></tr>\n";
    for (const CheckMark& check : check_marks(task, report)) {
        html += fmt::format(
            "<tr><td>{0}</td><td>{1}</td><td class=\"{2}\">{2}</td>"
            "<td class=\"number\">{3} / {4}</td></tr>\n",
            escape_html(terminal_safe_line(check.name)),
            escape_html(terminal_safe_line(check.topic)), describe_state(check.state),
            is_marked ? format_mark(check.earned) : "?", format_mark(check.worth));
    }
    return html + "</table>\n";
}

std::string feedback_page(const Assignment& assignment, const StudentResult& result) {
    const std::string student = describe_student(result.student);
    std::string body = fmt::format(
        "<h1>{}</h1>\n<dl class=\"figures\"><div><dt>Student</dt><dd>{}</dd></div>"
        "<div><dt>Mark</dt><dd>{}</dd></div></dl>\n",
        escape_html(assignment.title), escape_html(student),
        describe_mark(mark_of(assignment, result), assignment.max_score()));
    for (const std::string& note : result.notes) {
        body += fmt::format("<p class=\"faint\">{}.</p>\n", escape_html(note));
    }
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        body += task_html(assignment.tasks[task], result.tasks[task]);
    }
    return html_page(assignment.title + ": " + student, body, finding_css());
}

}  // namespace lockstep::classroom
