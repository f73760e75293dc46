#include "base/text.hpp"
#include "classroom/ci/formats.hpp"
#include "text/sarif.hpp"

namespace lockstep::classroom {
namespace {

struct Rule {
    FindingKind kind;
    const char* description;
};

constexpr Rule finding_rules[] = {
    {FindingKind::deadlock, "A thread waits for something that will never happen."},
    {FindingKind::livelock, "A thread keeps running, and nothing can let it make progress."},
    {FindingKind::assertion, "A sentence of the exercise's contract, or an assertion, is broken."},
    {FindingKind::data_race, "Two threads use the same memory in no order, and one writes it."},
    {FindingKind::use_after_free, "Memory is used after its lifetime has ended."},
    {FindingKind::api_misuse, "A handle or lock is used in a way that its documentation forbids."},
    {FindingKind::leak, "A handle, thread, lock or heap block is never given back."},
    {FindingKind::crash, "The code crashes."},
    {FindingKind::limit, "The code passes a limit on steps, time or memory."},
    {FindingKind::compile_error, "The file does not compile or link."},
    {FindingKind::unsupported, "The code uses something that the model lacks."},
};

constexpr const char* not_graded = "not-graded";

std::vector<SarifRule> rules() {
    std::vector<SarifRule> list{
        {not_graded, "The submission could not be graded.", "The message names the cause."}};
    for (const Rule& rule : finding_rules) {
        list.push_back({std::string(to_string(rule.kind)), rule.description,
                        "Run lockstep check on the file to see the schedule in full."});
    }
    return list;
}

SarifLocation whole_line(const TaskResult& task, const Place& place) {
    const Location at = locate(task, place);
    const std::vector<SourceFile>& sources = task.report.sources;
    const auto lines = split_lines(sources.empty() ? std::string_view() : sources[0].text);
    const auto index = static_cast<std::size_t>(at.line - 1);
    return {at.file, at.line, "", "", index < lines.size() ? lines[index].size() : 0};
}

SarifResult result_for(const TaskResult& task, const Finding& finding) {
    SarifResult result{
        std::string(to_string(finding.kind)), finding.conclusive ? "error" : "warning",
        finding.message + (finding.check.empty() ? "" : "\nCheck: " + finding.check) +
            (finding.clause.empty() ? "" : "\nContract: " + finding.clause),
        whole_line(task, finding.place)};
    for (const Step& step : finding.steps) {
        if (step.place.known()) {
            SarifLocation& location = result.flow.emplace_back(whole_line(task, step.place));
            location.message = step.thread + " " + step.action;
            location.thread = step.thread;
        }
    }
    return result;
}

}  // namespace

std::string sarif_report(const Assignment& assignment, const StudentResult& result) {
    const StudentResult shown = shown_to_student(assignment, result);
    std::vector<SarifResult> results;
    for (const TaskResult& task : shown.tasks) {
        for (const Finding& finding : task.report.findings) {
            results.push_back(result_for(task, finding));
        }
        if (task.report.verdict == Verdict::error) {  // no results would read as a pass
            results.push_back(
                {not_graded, "error", task.report.error, {task.file.empty() ? "." : task.file}});
        }
    }
    return json_text(sarif_log(rules(), results), 2) + "\n";
}

}  // namespace lockstep::classroom
