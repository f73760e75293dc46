#include "findings/html_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "findings/folding.hpp"
#include "findings/html_assets.hpp"
#include "findings/text_report.hpp"

namespace lockstep {
namespace {

/// With more threads than this, each row names its own instead of standing in a lane.
constexpr std::size_t most_lanes = 6;

std::string element(std::string_view tag, std::string_view css_class, std::string_view text) {
    if (text.empty()) return "";
    return fmt::format("<{0} class=\"{1}\">{2}</{0}>", tag, css_class, escape_html(text));
}

std::string step_cell(const Step& step, bool names_thread) {
    std::string html = names_thread ? element("b", "thread", step.thread) + " " : "";
    // A browser would break the line in the middle of "->".
    html += replace_all(escape_html(step.action), "-&gt;", "<span class=\"arrow\">-&gt;</span>");
    if (step.repeats > 1) html += " (" + counted(step.repeats, "time") + ")";
    if (!step.state.empty()) html += " " + element("span", "state", step.state);
    if (!step.pattern.empty()) html += " " + element("span", "tag", step.pattern);
    const char* tone = is_key_step(step)                  ? "key"
                       : step.kind == StepKind::block     ? "block"
                       : step.kind == StepKind::operation ? "operation"
                                                          : "aside";
    return fmt::format("<div class=\"step {}\">{}{}</div>", tone, html,
                       element("code", "source", step.place.source));
}

std::string step_row(const Finding& finding, std::size_t index,
                     const std::vector<std::string>& lanes, bool folded) {
    const Step& step = finding.steps[index];
    std::string html = fmt::format(
        "<tr{} data-file=\"{}\" data-line=\"{}\" data-thread=\"{}\"><td class=\"number\">{}</td>"
        "<td class=\"line\" title=\"{}\">{}</td>",
        folded ? " class=\"folded\"" : "", escape_html(step.place.file), step.place.line,
        escape_html(step.thread), index + 1, escape_html(to_string(step.place)),
        step.place.known() ? std::to_string(step.place.line) : "");
    if (lanes.size() > most_lanes) return html + "<td>" + step_cell(step, true) + "</td></tr>\n";
    for (const std::string& lane : lanes) {
        html += "<td>" + (lane == step.thread ? step_cell(step, false) : "") + "</td>";
    }
    return html + "</tr>\n";
}

std::string timeline_html(const Finding& finding) {
    if (finding.steps.empty()) return "";
    const std::vector<std::size_t> all = steps_to_show(finding, finding.steps.size());
    const std::vector<std::size_t> shown = steps_to_show(finding);
    const std::vector<std::string> lanes = lanes_of(finding, all);

    std::string html;
    if (shown.size() < all.size()) {
        html += fmt::format(
            "<label class=\"unfold\"><input type=\"checkbox\"> Show all {} steps</label>",
            all.size());
    }
    html +=
        "<div class=\"lanes\"><table><thead><tr><th class=\"number\">step</th>"
        "<th class=\"line\">line</th>";
    if (lanes.size() > most_lanes) {
        html += "<th>thread</th>";
    } else {
        for (const std::string& lane : lanes) html += "<th>" + escape_html(lane) + "</th>";
    }
    html += "</tr></thead><tbody>\n";
    for (const std::size_t index : all) {
        const bool folded = !std::binary_search(shown.begin(), shown.end(), index);
        html += step_row(finding, index, lanes, folded);
    }
    html += "</tbody></table></div>\n";
    if (finding.omitted_steps == 0) return html;
    return html +
           element("p", "aside",
                   counted(finding.omitted_steps, "step") + " in the middle were not recorded.");
}

std::string explanation_html(const Finding& finding) {
    std::string html;
    for (const Pattern& pattern : finding.patterns) {
        html += fmt::format("<p class=\"pattern\">{} {}</p>\n",
                            element("span", "tag", pattern.name), escape_html(pattern.explanation));
    }
    if (finding.waits.empty()) return html;
    html += "<ul class=\"waits\">";
    for (const Wait& wait : finding.waits) html += element("li", "wait", to_string(wait));
    return html + "</ul>\n";
}

std::string checks_html(const Report& report) {
    if (report.checks.empty() || report.replayed) return "";
    std::string rows;
    for (const CheckResult& check : report.checks) {
        const Finding* finding = finding_of(report, check.name);
        const bool undecided =
            finding != nullptr ? !finding->conclusive : report.verdict == Verdict::inconclusive;
        const char* result = check.passed ? "pass" : undecided ? "inconclusive" : "fail";
        std::string name = escape_html(check.name);
        if (finding != nullptr) {
            name = fmt::format("<a href=\"#finding-{}\">{}</a>", finding - report.findings.data(),
                               name);
        }
        rows += fmt::format(
            "<tr><td class=\"{0}\">{0}</td><td>{1}/{2}</td><td>{3}</td><td>{4}</td></tr>\n", result,
            earned_points(report, check), check.points, name, escape_html(check.topic));
    }
    return fmt::format(
        "<details{}><summary>{}</summary><table class=\"checks\">{}</table></details>",
        report.findings.empty() ? " open" : "", counted(report.checks.size(), "check"), rows);
}

std::string source_html(const SourceFile& source) {
    std::string html = fmt::format("<div class=\"file\" data-file=\"{0}\"><h2>{0}</h2><ol>",
                                   escape_html(source.name));
    for (const std::string_view line : split_lines(source.text)) {
        html += "<li>" + escape_html(line) + "</li>";
    }
    return html + "</ol></div>\n";
}

}  // namespace

std::string finding_html(const Finding& finding) {
    std::string html = fmt::format(
        "<section class=\"finding\" data-file=\"{}\" data-line=\"{}\"><h3>{} {}</h3>\n",
        escape_html(finding.place.file), finding.place.line,
        element("span", finding.conclusive ? "kind" : "kind undecided", to_string(finding.kind)),
        escape_html(to_string(finding.place)));
    html += element("p", "message", finding.message);
    if (!finding.check.empty()) html += element("p", "aside", "Check: " + finding.check);
    html += element("blockquote", "clause", finding.clause);
    html += element("pre", "details", finding.details);
    html += explanation_html(finding) + timeline_html(finding);
    if (!finding.replay.empty()) html += element("p", "replay", "--replay " + finding.replay);
    return html + "</section>\n";
}

std::string_view finding_css() {
    return html_assets::finding_css;
}

std::string report_page(const Report& report) {
    const std::string title = !report.exercise.empty() ? report.exercise
                              : report.sources.empty() ? "Lockstep"
                                                       : report.sources.front().name;
    std::string findings;
    for (std::size_t i = 0; i < report.findings.size(); ++i) {
        findings +=
            fmt::format("<div id=\"finding-{}\">{}</div>", i, finding_html(report.findings[i]));
    }
    for (const Finding& warning : report.warnings) {
        findings +=
            element("p", "warning",
                    fmt::format("Warning: {} {}", warning.message, to_string(warning.place)));
    }
    std::string sources;
    for (const SourceFile& source : report.sources) sources += source_html(source);

    return fmt::format(
        R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: {verdict}</title>
<style>{page_css}{finding_css}</style></head>
<body><header><div><h1>{title}</h1><p class="{verdict}">{sentence}</p></div>
<nav hidden><button id="back">&larr; Back</button><button id="next">Next &rarr;</button>
<output id="position"></output></nav></header>
<main><div id="story">{checks}{findings}</div><div id="sources">{sources}</div></main>
<script>{script}</script></body></html>
)",
        fmt::arg("title", escape_html(title)), fmt::arg("verdict", to_string(report.verdict)),
        fmt::arg("page_css", html_assets::page_css), fmt::arg("finding_css", finding_css()),
        fmt::arg("sentence", escape_html(verdict_sentence(report))),
        fmt::arg("checks", checks_html(report)), fmt::arg("findings", findings),
        fmt::arg("sources", sources), fmt::arg("script", html_assets::stepper));
}

}  // namespace lockstep
