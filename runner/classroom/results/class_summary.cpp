#include "classroom/results/class_summary.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/lists.hpp"
#include "classroom/results/page.hpp"
#include "text/layout.hpp"

namespace lockstep::classroom {
namespace {

/// Messages hold a student's own names, so they would not group; clauses and checks do.
Mistake mistake_in(const std::string& exercise, const Finding& finding) {
    Mistake mistake{
        exercise, std::string(to_string(finding.kind)), finding.check, finding.clause, {}};
    if (!finding.patterns.empty()) {
        mistake.kind += " (" + finding.patterns.front().name + ")";
    }
    return mistake;
}

Finding abridged(const Finding& finding) {
    constexpr std::size_t longest_message = 300;
    Finding brief;
    brief.kind = finding.kind;
    brief.conclusive = finding.conclusive;
    brief.message = truncate(finding.message, longest_message);
    brief.check = finding.check;
    brief.clause = finding.clause;
    brief.place = {finding.place.file, finding.place.line, ""};
    if (!finding.patterns.empty()) {
        brief.patterns.push_back({finding.patterns.front().name, ""});
    }
    return brief;
}

}  // namespace

std::size_t ClassSummary::count(Verdict verdict) const {
    return std::count_if(results.begin(), results.end(), [&](const StudentResult& result) {
        return verdict_of(result) == verdict;
    });
}

std::vector<double> ClassSummary::marks() const {
    std::vector<double> marks;
    for (const StudentResult& result : results) {
        if (const auto mark = mark_of(run.assignment, result)) {
            marks.push_back(*mark);
        }
    }
    std::sort(marks.begin(), marks.end());
    return marks;
}

std::vector<Mistake> ClassSummary::mistakes() const {
    std::map<std::vector<std::string>, Mistake> grouped;
    for (std::size_t student = 0; student < results.size(); ++student) {
        for (const TaskResult& task : results[student].tasks) {
            // One bug often fails several checks, and the first is the plainest case of it.
            const Finding* first = find_by(task.report.findings, &Finding::conclusive, true);
            if (first == nullptr) continue;
            const Mistake mistake = mistake_in(task.report.exercise, *first);
            const std::vector key{mistake.exercise, mistake.kind, mistake.check, mistake.clause};
            Mistake& known = grouped.try_emplace(key, mistake).first->second;
            known.students.push_back(student);
            known.anchors.push_back(anchor_of(task.report, first->place));
        }
    }
    std::vector<Mistake> ranked = mapped(grouped, [](const auto& entry) { return entry.second; });
    std::sort(ranked.begin(), ranked.end(), [](const Mistake& a, const Mistake& b) {
        if (a.students.size() != b.students.size()) {
            return a.students.size() > b.students.size();
        }
        return std::tie(a.exercise, a.students) < std::tie(b.exercise, b.students);
    });
    return ranked;
}

StudentResult abridged(StudentResult result) {
    for (TaskResult& task : result.tasks) {
        for (SourceFile& source : task.report.sources) std::string().swap(source.text);
        task.report.warnings.clear();
        for (Finding& finding : task.report.findings) {
            Finding brief = abridged(finding);
            std::swap(finding, brief);  // unlike assignment, this gives back the strings' memory
        }
    }
    return result;
}

}  // namespace lockstep::classroom
