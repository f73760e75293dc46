#include "classroom/results/feedback_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/escape.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/results/page.hpp"
#include "classroom/term/guidance.hpp"
#include "findings/folding.hpp"
#include "findings/html_report.hpp"
#include "findings/text_report.hpp"
#include "text/html.hpp"

namespace lockstep::classroom {
namespace {

/// Where only hidden checks failed, that is all that can be said.
Json first_values(const Report& report, const Finding* first) {
    if (first == nullptr) {
        return {{"message", "Only hidden checks fail."},
                {"advice",
                 "Hold your code against each sentence of the contract: they test nothing else."}};
    }
    Json values = {{"message", first->message},
                   {"place", first->place.known() ? to_string(first->place) : ""},
                   {"anchor", anchor_of(report, first->place)},
                   {"clause", first->clause},
                   {"advice", what_to_change(first->kind)}};
    values["patterns"] = mapped(first->patterns, &Pattern::explanation);
    return values;
}

Json source_values(const Report& report, const SourceFile& source) {
    constexpr std::size_t most_lines = 10'000;
    const std::vector<std::string_view> lines = split_lines(source.text);
    Json values = {{"name", source.name}};
    for (std::size_t at = 0; at < std::min(lines.size(), most_lines); ++at) {
        const Place place{source.name, static_cast<int>(at + 1), ""};
        const bool is_faulty = std::any_of(
            report.findings.begin(), report.findings.end(), [&](const Finding& finding) {
                return finding.place.line == place.line && finding.place.file == place.file;
            });
        values["lines"].push_back(
            {{"anchor", anchor_of(report, place)}, {"is_faulty", is_faulty}, {"text", lines[at]}});
    }
    if (lines.size() > most_lines) values["omitted"] = lines.size() - most_lines;
    return values;
}

Json task_values(const Assignment& assignment, const StudentResult& student, std::size_t at) {
    const Task& task = assignment.tasks[at];
    const TaskResult& result = student.tasks[at];
    const Report report = without_hidden(task, result.report);
    const std::optional<double> mark = mark_of(assignment, student, at);
    Json values = {
        {"exercise", task.exercise},
        {"mark", describe_mark(mark, task.weight)},
        {"is_marked", mark || mark_of(assignment, student)},
        {"file", result.file},
        {"sentence", report.verdict == Verdict::pass ? verdict_sentence(report) : ""},
        {"review", review_reason(report)},
        {"reading", result.reading},
        {"checks_html", report.checks.empty() ? "" : checks_table(task, report)},
        {"marking_note", report.verdict == Verdict::fail ? marking_note(report) : ""},
        {"is_for_progress", !report.starter_passes.empty()},
        {"repeat", result.repeat},
        {"versions", fmt::format("Graded by Lockstep {} with {}, on version {} of the exercise.",
                                 result.versions.lockstep, result.versions.compiler,
                                 result.versions.exercise)}};
    const Finding* first = first_to_fix(task, result.report);
    if (report.verdict == Verdict::fail) values["first"] = first_values(report, first);
    for (Finding finding : report.findings) {
        const std::string replay = std::exchange(finding.replay, "");
        values["findings"].push_back(
            {{"is_first", first != nullptr ? finding.check == first->check : !finding.conclusive},
             {"check", finding.check},
             {"replay", replay},
             {"finding_html", finding_html(finding)}});
    }
    for (const SourceFile& source : report.sources)
        values["sources"].push_back(source_values(report, source));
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
                   {"adjustments", describe_adjustments(assignment, result)},
                   {"notes", result.notes}};
    if (const auto automatic = automatic_mark(assignment, result);
        automatic != mark_of(assignment, result)) {
        values["automatic"] = automatic ? describe_mark(automatic, assignment.max_score()) : "none";
    }
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        values["tasks"].push_back(task_values(assignment, result, task));
    }
    return standalone_page({assignment.title + ": " + student,
                            fill_template("classroom/assets/feedback.html", values),
                            {results_style, finding_style}});
}

}  // namespace lockstep::classroom
