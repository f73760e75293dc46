#include <doctest/doctest.h>

#include <random>

#include "base/text.hpp"
#include "findings/folding.hpp"
#include "findings/html_report.hpp"
#include "findings/text_report.hpp"
#include "text/layout.hpp"

namespace lockstep {
namespace {

Finding random_finding(std::mt19937& random) {
    const auto words = [&](std::size_t most) {
        std::string text = "w";
        for (std::size_t n = random() % most; n > 0; --n) text += random() % 6 == 0 ? " é" : "x";
        return text;
    };
    Finding finding;
    finding.message = words(150);
    for (std::size_t n = 1 + random() % (random() % 4 == 0 ? 130 : 5); n > 0; --n) {
        finding.threads.push_back(words(20) + std::to_string(n));
    }
    finding.steps.resize(1 + random() % 200);
    for (Step& step : finding.steps) {
        step.thread = finding.threads[random() % finding.threads.size()];
        step.place = {random() % 50 == 0 ? "a_long_name_of_a_header.h" : "a.c",
                      static_cast<int>(random() % 500), words(90)};
        step.action = words(60);
    }
    finding.steps[random() % finding.steps.size()].pattern = "KEY";
    return finding;
}

TEST_CASE("any timeline fits the width, and folding keeps the step that matters") {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        const Finding finding = random_finding(random);
        TextStyle style;
        style.width = 40 + static_cast<int>(random() % 100);
        style.colour = round % 2 == 0;
        const std::string text = finding_text(finding, style);
        CAPTURE(text);
        REQUIRE(contains(text, "KEY"));
        REQUIRE(steps_to_show(finding).size() <= rows_on_a_screen);
        for (const std::string_view line : split_lines(text)) {
            REQUIRE(display_width(line) <= static_cast<std::size_t>(style.width));
        }
    }
}

TEST_CASE("however it is folded, no thread seems to take a lock that another holds") {
    std::mt19937 random(2);
    for (int round = 0; round < 200; ++round) {
        Finding finding;
        finding.kind = round % 2 == 0 ? FindingKind::data_race : FindingKind::assertion;
        finding.message = round % 3 == 0 ? "about gate" : "";
        finding.switches = 1;
        while (finding.steps.size() < 90) {
            const std::string thread = random() % 2 == 0 ? "left" : "right";
            for (const char* action : {"locks gate", "writes x", "unlocks gate", "reads x"}) {
                Step& step = finding.steps.emplace_back();
                step.thread = thread;
                step.place = {"a.c", 1, ""};
                step.action = action;
                step.object = ends_with(action, "gate") ? "gate" : "x";
                if (step.object == "x" && random() % 10 == 0) step.kind = StepKind::evidence;
            }
        }
        int depth = 0;
        for (const std::size_t index : steps_to_show(finding)) {
            depth += finding.steps[index].action == "locks gate" ? 1 : 0;
            depth -= finding.steps[index].action == "unlocks gate" ? 1 : 0;
            REQUIRE((depth == 0 || depth == 1));
        }
        REQUIRE(depth == 0);
    }
}

TEST_CASE("the user's text stays text") {
    const std::string hostile = "\x1b[2J\"><script>alert(1)</script>";
    const Place place{hostile, 1, hostile};
    Finding finding;
    finding.message = finding.details = finding.check = finding.clause = finding.replay = hostile;
    finding.place = place;
    finding.threads = {hostile};
    finding.steps = {
        {hostile, place, StepKind::evidence, hostile, hostile, hostile, hostile, hostile}};
    finding.waits = {{hostile, place, hostile, hostile, hostile, {hostile}}};
    finding.patterns = {{hostile, hostile}};
    Report report;
    report.exercise = hostile;
    report.checks = {{hostile, hostile}};
    report.findings = report.warnings = {finding};
    report.sources = {{hostile, hostile}};
    settle_verdict(report);
    CHECK_FALSE(contains(report_text(report, {100, false, true, hostile}), "\x1b"));
    CHECK_FALSE(contains(report_page(report), "<script>alert"));
    CHECK_FALSE(contains(report_page(report), "[2J\""));
}

TEST_CASE("a pass says how far it looked") {
    Report report;
    report.schedules = 12345;
    settle_verdict(report);
    CHECK(verdict_sentence(report) ==
          "Pass. Nothing found in 12,345 schedules; others exist, so this is evidence, not proof.");
}

}  // namespace
}  // namespace lockstep
