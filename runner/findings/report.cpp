#include "findings/report.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/lists.hpp"

namespace lockstep {
namespace {

constexpr std::array<std::string_view, 4> verdict_names = {"pass", "fail", "error", "inconclusive"};

bool starter_passes(const Report& report, const CheckResult& check) {
    const auto found = report.starter_passes.find(check.name);
    return found != report.starter_passes.end() && found->second;
}

/// The checks that the starter fails share all the points, and breaking another costs its own.
int progress_score(const Report& report) {
    int total = 0;
    int to_mend = 0;
    int mended = 0;
    int broken = 0;
    for (const CheckResult& check : report.checks) {
        const int weight = std::max(check.points, 1);  // every failure must cost something
        total += check.points;
        if (starter_passes(report, check)) {
            broken += check.passed ? 0 : weight;
        } else {
            to_mend += weight;
            mended += check.passed ? weight : 0;
        }
    }
    return to_mend == 0 ? 0 : std::max(total * mended / to_mend - broken, 0);
}

}  // namespace

std::string_view to_string(Verdict verdict) {
    return verdict_names.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> parse_verdict(std::string_view name) {
    return place_among<Verdict>(name, verdict_names);
}

bool basic_checks_pass(const Report& report) {
    return std::all_of(report.checks.begin(), report.checks.end(),
                       [](const CheckResult& check) { return check.passed || !check.basic; });
}

int earned_points(const Report& report, const CheckResult& check) {
    if (!check.passed || !basic_checks_pass(report)) return 0;
    if (report.starter_passes.empty()) return check.points;
    // The score is dealt out to the mended checks first, then to those that passed all along.
    int left = progress_score(report);
    for (const bool passed_all_along : {false, true}) {
        for (const CheckResult& other : report.checks) {
            if (!other.passed || starter_passes(report, other) != passed_all_along) continue;
            const int earned = std::min(other.points, left);
            if (other.name == check.name) return earned;
            left -= earned;
        }
    }
    return 0;
}

const Finding* finding_of(const Report& report, std::string_view check) {
    return find_by(report.findings, &Finding::check, check);
}

const Finding* leading_finding(const Report& report) {
    const auto obscurity = [](const Finding& finding) {
        constexpr std::size_t many_steps = 120;
        const std::vector<Step>& steps = finding.steps;
        const bool points_at_cause =
            !finding.patterns.empty() || std::any_of(steps.begin(), steps.end(), [](auto& step) {
                return step.decides || step.kind == StepKind::evidence;
            });
        // A failure of a single thread needs no interleaving to be understood.
        return std::tuple(!finding.conclusive, steps.empty(), steps.size() > many_steps,
                          !points_at_cause && finding.threads.size() > 1);
    };
    const auto clearest = std::min_element(
        report.findings.begin(), report.findings.end(),
        [&](const Finding& a, const Finding& b) { return obscurity(a) < obscurity(b); });
    return clearest == report.findings.end() ? nullptr : &*clearest;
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
