#include "findings/report.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lockstep {
namespace {

constexpr std::array<std::string_view, 4> verdict_names = {"pass", "fail", "error", "inconclusive"};

}  // namespace

std::string_view to_string(Verdict verdict) {
    return verdict_names.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> parse_verdict(std::string_view name) {
    for (std::size_t i = 0; i < verdict_names.size(); ++i) {
        if (verdict_names[i] == name) return static_cast<Verdict>(i);
    }
    return std::nullopt;
}

int earned_points(const Report& report, const CheckResult& check) {
    const bool basics_pass =
        std::all_of(report.checks.begin(), report.checks.end(),
                    [](const CheckResult& other) { return other.passed || !other.basic; });
    return basics_pass && check.passed ? check.points : 0;
}

const Finding* finding_of(const Report& report, std::string_view check) {
    for (const Finding& finding : report.findings) {
        if (finding.check == check) return &finding;
    }
    return nullptr;
}

Report error_report(std::string exercise, std::string error) {
    Report report;
    report.exercise = std::move(exercise);
    report.error = std::move(error);
    return report;
}

void settle_verdict(Report& report) {
    report.verdict = Verdict::pass;
    for (const Finding& finding : report.findings) {
        if (report.verdict != Verdict::fail) {
            report.verdict = finding.conclusive ? Verdict::fail : Verdict::inconclusive;
        }
    }
    report.score = report.max_score = 0;
    for (const CheckResult& check : report.checks) {
        report.score += earned_points(report, check);
        report.max_score += check.points;
    }
}

}  // namespace lockstep
