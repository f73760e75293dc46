#include "findings/html_report.hpp"

#include <algorithm>
#include <numeric>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "findings/coverage_text.hpp"
#include "findings/folding.hpp"
#include "findings/step_states.hpp"
#include "findings/text_report.hpp"
#include "text/html.hpp"

namespace lockstep {
namespace {

/// With more threads than this, each row names its own instead of standing in a lane.
constexpr std::size_t most_lanes = 6;

const char* tone_of(const Step& step) {
    if (is_key_step(step)) return "key";
    if (step.kind == StepKind::block) return "block";
    if (step.kind == StepKind::print) return "print";
    return step.kind == StepKind::operation || step.kind == StepKind::access ? "operation"
                                                                             : "aside";
}

/// A browser would break the line in the middle of "->".
std::string html_with_whole_arrows(std::string_view text) {
    return replace_all(escape_html(text), "-&gt;", R"(<span class="arrow">-&gt;</span>)");
}

Json step_values(const Step& step) {
    return {{"file", step.place.file},
            {"line", step.place.line},
            {"has_line", step.place.known()},
            {"place", to_string(step.place)},
            {"thread", step.thread},
            {"tone", tone_of(step)},
            {"action_html", html_with_whole_arrows(step.action)},
            {"repeats", step.repeats > 1 ? counted(step.repeats, "time") : ""},
            {"state", step.state},
            {"result", step.result},
            {"remark", remark_on(step)},
            {"source", step.place.source}};
}

Json timeline_values(const Finding& finding) {
    if (finding.steps.empty()) return nullptr;
    const std::vector<std::size_t> all = steps_to_show(finding, finding.steps.size());
    const std::vector<std::size_t> shown = steps_to_show(finding);
    std::vector<std::string> lanes = lanes_of(finding, all);
    const bool is_one_lane = lanes.size() > most_lanes;
    if (is_one_lane) lanes = {"thread"};

    const std::size_t pivot = pivotal_step(finding);
    Json steps = Json::array();
    for (const std::size_t index : all) {
        const Step& step = finding.steps[index];
        Json& row = steps.emplace_back(step_values(step));
        row["number"] = index + 1;
        row["pivotal"] = index == pivot;
        row["folded"] = index != pivot && !std::binary_search(shown.begin(), shown.end(), index);
        const char* side = "lanes_before";
        for (const std::string& lane : lanes) {
            if (is_one_lane || lane == step.thread) {
                side = "lanes_after";
            } else {
                row[side].push_back(lane);
            }
        }
    }
    return {{"lanes", lanes},
            {"is_one_lane", is_one_lane},
            {"unfolds_to", shown.size() < all.size() ? Json(all.size()) : Json()},
            {"omitted", finding.omitted_steps > 0 ? counted(finding.omitted_steps, "step") : ""},
            {"steps", std::move(steps)}};
}

Json check_values(const Report& report, const CheckResult& check) {
    const Finding* finding = finding_of(report, check.name);
    const bool undecided =
        finding != nullptr ? !finding->conclusive : report.verdict == Verdict::inconclusive;
    const char* failure = undecided ? "inconclusive" : "fail";
    return {{"name", check.name},
            {"topic", check.topic},
            {"result", check.passed ? "pass" : failure},
            {"earned", earned_points(report, check)},
            {"points", check.points},
            {"coverage", coverage_label(check)},
            {"finding", finding != nullptr ? Json(finding - report.findings.data()) : Json()}};
}

/// For its patterns or, if no lesson teaches one of those, for its kind.
Json lesson_values(const Finding& finding, const LessonFinder& find_lesson) {
    Json lessons = Json::array();
    const auto add = [&](const std::string& topic) {
        if (const std::optional<LessonLink> link =
                find_lesson ? find_lesson(topic) : std::nullopt) {
            lessons.push_back({{"topic", topic},
                               {"title", link->title},
                               {"address", link->address},
                               {"module", link->module}});
        }
    };
    for (const Pattern& pattern : finding.patterns) add(pattern.name);
    // The names of the other kinds turn up in lessons about anything.
    const bool is_a_topic =
        finding.kind == FindingKind::data_race || finding.kind == FindingKind::deadlock ||
        finding.kind == FindingKind::livelock || finding.kind == FindingKind::use_after_free;
    if (lessons.empty() && is_a_topic) add(std::string(to_string(finding.kind)));
    return lessons;
}

}  // namespace

std::string finding_html(const Finding& finding) {
    Json values = {{"file", finding.place.file},
                   {"line", finding.place.line},
                   {"place", to_string(finding.place)},
                   {"kind", to_string(finding.kind)},
                   {"conclusive", finding.conclusive},
                   {"message", finding.message},
                   {"check", finding.check},
                   {"clause", finding.clause},
                   {"details", finding.details},
                   {"has_waits", !finding.waits.empty()},
                   {"replay", finding.replay}};
    for (const Pattern& pattern : finding.patterns) {
        values["patterns"].push_back(
            {{"name", pattern.name}, {"explanation", pattern.explanation}});
    }
    for (const Wait& wait : finding.waits) values["waits"].push_back(wait_text(wait));
    values["timeline"] = timeline_values(finding);
    return fill_template("findings/assets/finding.html", values);
}

std::string report_page(const Report& report, const LessonFinder& find_lesson) {
    const std::string title = !report.exercise.empty() ? report.exercise
                              : report.sources.empty() ? "Lockstep"
                                                       : report.sources.front().name;
    const std::string verdict(to_string(report.verdict));
    Json values = {{"title", title}, {"verdict", verdict}, {"sentence", verdict_sentence(report)}};
    if (!report.checks.empty() && !report.replayed) {
        values["check_count"] = counted(report.checks.size(), "check");
    }
    for (const CheckResult& check : report.checks) {
        values["checks"].push_back(check_values(report, check));
    }
    std::vector<std::size_t> order(report.findings.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [leading = leading_finding(report), &report](std::size_t index) {
                              return &report.findings[index] == leading;
                          });
    for (const std::size_t index : order) {
        const Finding& finding = report.findings[index];
        values["findings"].push_back({{"index", index},
                                      {"finding_html", finding_html(finding)},
                                      {"states", json_text(states_after_steps(finding))},
                                      {"lessons", lesson_values(finding, find_lesson)}});
    }
    for (const Finding& warning : report.warnings) {
        values["warnings"].push_back(warning.message + " " + to_string(warning.place));
    }
    for (const SourceFile& source : report.sources) {
        Json lines = Json::array();
        for (const std::string_view line : split_lines(source.text)) {
            lines.push_back(Json::object({{"line_html", html_with_whole_arrows(line)}}));
        }
        values["sources"].push_back({{"name", source.name}, {"lines", std::move(lines)}});
    }
    return standalone_page(
        {title + ": " + verdict,
         fill_template("findings/assets/trace.html", values),
         {"findings/assets/trace.css", finding_style, "findings/assets/trace.js"}});
}

}  // namespace lockstep
