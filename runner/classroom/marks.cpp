#include "classroom/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "findings/folding.hpp"

namespace lockstep::classroom {
namespace {

double marks_a_point(const Task& task, const Report& report) {
    return report.max_score > 0 ? task.weight / report.max_score : 0;
}

const Finding* cause_of_failure(const Report& report, const CheckResult& check) {
    const Finding* own = finding_of(report, check.name);
    return own != nullptr || check.passed ? own : finding_of(report, "");
}

CheckState state_of(const Report& report, const CheckResult& check) {
    if (check.passed) {
        return CheckState::passed;
    }
    const Finding* cause = cause_of_failure(report, check);
    const bool is_certain = cause != nullptr ? cause->conclusive : report.verdict == Verdict::fail;
    return is_certain ? CheckState::failed : CheckState::undecided;
}

/// `exercise` is empty for the whole assignment.
std::optional<double> given_mark(const StudentResult& result, const std::string& exercise) {
    std::optional<double> mark;
    for (const Adjustment& adjustment : result.adjustments) {
        if (adjustment.exercise == exercise && adjustment.score)
            mark = round_mark(*adjustment.score);
    }
    return mark;
}

double penalty_percent(const Assignment& assignment, const TaskResult& task) {
    return std::min(100.0, assignment.late_penalty * task.days_late);
}

template <typename Mark>
std::optional<double> total_of(const StudentResult& result, const Mark& mark_of_task) {
    double total = 0;
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        const std::optional<double> mark = mark_of_task(task);
        if (!mark) return std::nullopt;
        total += *mark;
    }
    return round_mark(total);
}

}  // namespace

std::vector<std::string> flags_of(const StudentResult& result) {
    std::vector<std::string> flags;
    for (const TaskResult& task : result.tasks) {
        for (const std::string& flag : task.flags) add_once(flags, flag);
    }
    return flags;
}

std::string review_reason(const Report& report) {
    if (report.verdict == Verdict::error) {
        return report.error.empty() ? "it could not be graded" : report.error;
    }
    // A failure still has an open score if another check was undecided, unless nothing can count.
    const bool basic_failed =
        std::any_of(report.checks.begin(), report.checks.end(), [&](const CheckResult& check) {
            return check.basic && state_of(report, check) == CheckState::failed;
        });
    for (const Finding& finding : report.findings) {
        if (!finding.conclusive && !basic_failed) {
            return finding.message;
        }
    }
    return report.verdict == Verdict::inconclusive ? "the model cannot judge it" : "";
}

std::string review_reason(const Assignment& assignment, const StudentResult& result) {
    std::string reasons;
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        const std::string reason = review_reason(result.tasks[task].report);
        if (!reason.empty() && !given_mark(result, "") && !mark_of(assignment, result, task)) {
            reasons += reasons.empty() ? "" : "; ";
            reasons += assignment.tasks.size() > 1 ? assignment.tasks[task].exercise + ": " : "";
            reasons += reason;
        }
    }
    return reasons;
}

std::optional<double> mark_of(const Task& task, const Report& report) {
    if (!review_reason(report).empty()) {
        return std::nullopt;
    }
    return round_mark(report.score * marks_a_point(task, report));
}

std::optional<double> automatic_mark(const Assignment& assignment, const StudentResult& result) {
    return total_of(result, [&](std::size_t task) {
        return mark_of(assignment.tasks[task], result.tasks[task].report);
    });
}

std::optional<double> mark_of(const Assignment& assignment, const StudentResult& result,
                              std::size_t task) {
    const std::string exercise = assignment.tasks.size() > 1 ? assignment.tasks[task].exercise : "";
    if (const auto given = given_mark(result, exercise)) return given;
    const auto mark = mark_of(assignment.tasks[task], result.tasks[task].report);
    if (!mark) return std::nullopt;
    return round_mark(*mark * (100 - penalty_percent(assignment, result.tasks[task])) / 100);
}

std::optional<double> mark_of(const Assignment& assignment, const StudentResult& result) {
    if (const auto given = given_mark(result, "")) return given;
    return total_of(result, [&](std::size_t task) { return mark_of(assignment, result, task); });
}

std::vector<std::string> describe_adjustments(const Assignment& assignment,
                                              const StudentResult& result) {
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < result.tasks.size(); ++at) {
        const std::string& exercise = assignment.tasks[at].exercise;
        const double percent = penalty_percent(assignment, result.tasks[at]);
        if (percent == 0 || given_mark(result, "") || given_mark(result, exercise)) continue;
        lines.push_back(fmt::format(
            "{}{} late, so {}% less", assignment.tasks.size() > 1 ? exercise + ": " : "",
            counted(result.tasks[at].days_late, "day"), format_mark(percent)));
    }
    for (const Adjustment& adjustment : result.adjustments)
        lines.push_back(describe(adjustment, false));
    return lines;
}

Verdict verdict_of(const StudentResult& result) {
    for (const Verdict verdict : {Verdict::error, Verdict::inconclusive, Verdict::fail}) {
        if (std::any_of(result.tasks.begin(), result.tasks.end(),
                        [&](const TaskResult& task) { return task.report.verdict == verdict; })) {
            return verdict;
        }
    }
    return Verdict::pass;
}

std::vector<CheckMark> check_marks(const Task& task, const Report& report) {
    const double scale = marks_a_point(task, report);
    std::vector<CheckMark> marks;
    marks.reserve(report.checks.size());
    for (const CheckResult& check : report.checks) {
        marks.push_back({check.name, check.topic, state_of(report, check),
                         earned_points(report, check) * scale, check.points * scale,
                         task.hides(check.name), cause_of_failure(report, check)});
    }
    if (marks.empty()) {
        const CheckResult whole;
        marks.push_back({"submission", "", state_of(report, whole), 0, task.weight, false,
                         cause_of_failure(report, whole)});
    }
    return marks;
}

Report without_hidden(const Task& task, Report report) {
    int number = 0;
    for (CheckResult& check : report.checks) {
        if (!task.hides(check.name)) {
            continue;
        }
        const std::string alias = fmt::format("hidden check {}", ++number);
        for (Finding& finding : report.findings) {
            if (finding.check == check.name) {
                Finding veiled;
                veiled.check = alias;
                veiled.conclusive = finding.conclusive;
                veiled.kind =
                    finding.conclusive ? FindingKind::assertion : FindingKind::unsupported;
                veiled.message =
                    finding.conclusive ? "a hidden check failed" : "a hidden check was undecided";
                finding = std::move(veiled);
            }
        }
        if (auto starter = report.starter_passes.extract(check.name)) {
            starter.key() = alias;
            report.starter_passes.insert(std::move(starter));
        }
        check.name = alias;
        check.topic = "hidden";
    }
    report.warnings.erase(
        std::remove_if(report.warnings.begin(), report.warnings.end(),
                       [&](const Finding& warning) { return task.hides(warning.check); }),
        report.warnings.end());
    return report;
}

std::string starter_earns_text(const Report& starter) {
    return fmt::format(
        "the untouched starter of {} earns {} of {} points; to give marks only for progress, write "
        "`format = 1` and `formula = \"progress\"` in the course's {}",
        starter.exercise, starter.score, starter.max_score, marking_file);
}

double round_mark(double mark) {
    return std::round(mark * 100) / 100;
}

std::string format_mark(double mark) {
    return fmt::format("{}", round_mark(mark));
}

Json mark_json(std::optional<double> mark) {
    if (!mark) {
        return nullptr;
    }
    const double rounded = round_mark(*mark);
    return rounded == std::floor(rounded) ? Json(static_cast<std::int64_t>(rounded))
                                          : Json(rounded);
}

}  // namespace lockstep::classroom
