#include <fmt/format.h>

#include <set>

#include "base/escape.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "classroom/ci/formats.hpp"
#include "classroom/results/feedback_page.hpp"
#include "classroom/results/page.hpp"

namespace lockstep::classroom {
namespace {

std::string escape_message(std::string_view text) {
    return replace_all(replace_all(terminal_safe(text), "%", "%25"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
    return replace_all(replace_all(escape_message(text), ":", "%3A"), ",", "%2C");
}

/// GitHub shows ten of a level, so a line that fails several checks in one way is marked once.
std::string annotations(const Task& task, const TaskResult& result) {
    if (result.report.verdict == Verdict::error) {
        return fmt::format("::error title={}::{}\n",
                           escape_property(task.exercise + " was not graded"),
                           escape_message(result.report.error));
    }
    std::string commands;
    std::set<std::pair<int, std::string>> seen;
    for (const Finding& finding : result.report.findings) {
        const Location place = locate(result, finding.place);
        if (!seen.emplace(place.line, finding.message).second) {
            continue;
        }
        const std::string title =
            fmt::format("{}: {}", finding.check.empty() ? task.exercise : finding.check,
                        to_string(finding.kind));
        const std::string contract = finding.clause.empty() ? "" : "\nContract: " + finding.clause;
        commands += fmt::format("::{} file={},line={},title={}::{}\n",
                                finding.conclusive ? "error" : "warning",
                                escape_property(place.file), place.line, escape_property(title),
                                escape_message(finding.message + contract));
    }
    return commands;
}

/// Markdown leaves the inside of an HTML block alone, so the student's text goes only in those.
std::string task_summary(const Task& task, const Report& report, std::size_t room) {
    std::string text = fmt::format("<h3>{}: {}</h3>\n\n", escape_html(task.exercise),
                                   describe_mark(mark_of(task, report), task.weight));
    if (const std::string reason = review_reason(report); !reason.empty()) {
        text += "<p>" + escape_html(terminal_safe_line(reason)) + "</p>\n\n";
    }
    if (!report.checks.empty()) {
        text += checks_table(task, report) + "\n";
    }
    for (const Finding& finding : report.findings) {
        const std::string details =
            fmt::format("<details{}><summary>{}</summary>\n\n<pre>\n{}</pre>\n\n</details>\n\n",
                        &finding == &report.findings.front() ? " open" : "",
                        escape_html(terminal_safe_line(finding.check.empty() ? finding.message
                                                                             : finding.check)),
                        escape_html(finding_text(finding)));
        if (text.size() + details.size() <= room) {
            text += details;
        }
    }
    return text;
}

}  // namespace

std::string github_log(const Assignment& assignment, const StudentResult& result) {
    const StudentResult shown = shown_to_student(assignment, result);
    std::string log;
    for (std::size_t task = 0; task < shown.tasks.size(); ++task) {
        log += annotations(assignment.tasks[task], shown.tasks[task]);
    }
    // No text holds its own hash, so the student's cannot turn commands back on.
    const std::string text = assignment_text(assignment, result);
    return log + fmt::format("::stop-commands::{0}\n{1}::{0}::\n", sha256(text), text);
}

std::string github_summary(const Assignment& assignment, const StudentResult& result) {
    constexpr std::size_t most_bytes = 900'000;  // GitHub drops a summary of over 1 MiB
    std::string text =
        fmt::format("<h2>{}: {}</h2>\n\n", escape_html(terminal_safe_line(assignment.title)),
                    describe_mark(mark_of(assignment, result), assignment.max_score()));
    for (std::size_t at = 0; at < result.tasks.size(); ++at) {
        const Task& task = assignment.tasks[at];
        text += task_summary(task, without_hidden(task, result.tasks[at].report),
                             most_bytes / result.tasks.size());
    }
    return text;
}

}  // namespace lockstep::classroom
