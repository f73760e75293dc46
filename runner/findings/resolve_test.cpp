#include "findings/resolve.hpp"

#include <doctest/doctest.h>

#include "findings/report_json.hpp"
#include "findings/return_line.hpp"
#include "findings/text_report.hpp"

namespace lockstep {
namespace {

using Shown = protocol::Pattern;

/// Address N is line N of queue.c; 0x99 is a library's line that was inlined into line 2.
Symbols symbols() {
    static StagedProgram program;
    program.files = {
        {"My Queue.c", "queue.c",
         "q->ready = CreateEvent(0);\nSetEvent(q->ready);\nEnterCriticalSection(l);\n"
         "second = push(work, first[1]);\nport = CreateIoCompletionPort(0);\nReadFile(c->pipe);",
         "", false, false}};
    Symbols symbols(program);
    symbols.read_lines(
        "0x01\ncreate\n/s/queue.c:1\n0x02\npush(int)\n/s/queue.c:2 (discriminator 1)\n"
        "0x03\nvoid Pool<int>::work<char>(int)\n/s/queue.c:3\n"
        "0x04\npush\n/s/queue.c:4\n0x05\nserve\n/s/queue.c:5\n0x06\nserve\n/s/queue.c:6\n"
        "0x99\nstd::mutex::lock()\n/usr/include/queue.c:700\npush\n/s/queue.c:2\n",
        "/s");
    symbols.read_variables(
        "0000 0020 b thread_local\n0100 0028 b first\n0200 0028 b f()::second\n0300 0004 b "
        "once_regsizes\n");
    return symbols;
}

protocol::Step step(int thread, protocol::Address at, const char* call, Shown pattern) {
    return {thread, StepKind::operation, {at}, call, "{f} uses {o0}", 0, "", pattern, 1, "", {}};
}

protocol::Finding stuck_on(const char* kind, std::vector<protocol::Step> steps) {
    protocol::Finding raw;
    raw.kind = FindingKind::deadlock;
    raw.message = "{t2} waits for {o0} {x} {t9}";
    raw.stack = {0x99};
    raw.threads = {{"main", 0, {}}, {"", 3, {}}, {"", 3, {}}};
    raw.objects = {{kind, "", {1}, 0}};
    raw.steps = std::move(steps);
    raw.waits = {{2, {3}, "", "waits for {o0}", 0, {}}};
    return raw;
}

TEST_CASE("a finding is put in the user's terms") {
    const Finding finding = resolve_finding(
        stuck_on("auto-reset event", {step(0, 2, "SetEvent", Shown::absorbed_set)}), symbols());
    CHECK(finding.message == "work 2 waits for q->ready {x} {t9}");
    CHECK(finding.place.file == "My Queue.c");
    CHECK(finding.place.line == 2);
    CHECK(finding.steps.at(0).action == "push uses q->ready");
    CHECK(finding.steps.at(0).pattern == "absorbed set");
}

TEST_CASE("a wait inside a helper gives the lines that led to it") {
    protocol::Finding raw = stuck_on("auto-reset event", {});
    const auto told = [&](protocol::Stack stack) {
        raw.waits[0].stack = std::move(stack);
        Report report;
        report.findings.push_back(resolve_finding(raw, symbols()));
        return wait_text(report_from_json(to_json(report)).findings.at(0).waits.at(0));
    };
    const std::string wait = "work 2 waits for q->ready (My Queue.c:2)";
    CHECK(told({0x99, 2}) == wait);
    CHECK(told({0x99, 4}) == wait + "; called from My Queue.c:4");
    CHECK(told({2, 4, 5, 6}) == wait + "; called from My Queue.c:4, from My Queue.c:5");
}

TEST_CASE("a pattern is named only where it bears on the finding") {
    const auto patterns_in = [](const protocol::Finding& raw) {
        return resolve_finding(raw, symbols()).patterns.size();
    };
    CHECK(patterns_in(
              stuck_on("manual-reset event", {step(0, 2, "SetEvent", Shown::absorbed_set)})) == 0);
    protocol::Finding raw =
        stuck_on("condition variable", {step(0, 2, "notify_one", Shown::lost_wake)});
    CHECK(patterns_in(raw) == 1);
    raw.steps.push_back(step(0, 2, "notify_one", Shown::none));
    CHECK(patterns_in(raw) == 0);
}

TEST_CASE("a call's result is put on the line of the return that was taken") {
    StagedProgram program;
    program.files.push_back({"q.c", "q.c",
                             "if (closed) return 0;\n"
                             "wait([] { return ready; });\n"
                             "if (returned) tell();\n"
                             "unlock();\n"
                             "return 1;\n"
                             "}\n"
                             "work();",
                             "", false, false});
    std::string lines;
    for (const char line : std::string("1234567"))
        lines += std::string("0x0") + line + "\npop\n/s/q.c:" + line + "\n";
    Symbols symbols(program);
    symbols.read_lines(lines, "/s");
    // The last block is the one in which the returns meet.
    CHECK(return_line({{1}, {1}, {5}}, symbols).line == 1);
    CHECK(return_line({{1}, {2}, {4}, {5}}, symbols).line == 5);
    CHECK(return_line({{7}, {1, 7}, {6, 7}, {6, 7}, {7}}, symbols).line == 1);
    CHECK_FALSE(return_line({{1}, {2}, {6}}, symbols).known());
    CHECK_FALSE(return_line({}, symbols).known());
}

TEST_CASE("a thread that is left waiting after a wrong result is not blamed for it") {
    protocol::Finding raw =
        stuck_on("auto-reset event", {step(0, 2, "SetEvent", Shown::absorbed_set),
                                      step(0, 4, "", Shown::none), step(0, 1, "", Shown::none)});
    raw.waits[0].stack = {};
    raw.stack = {};
    raw.steps[1].is_wrong = true;
    const Finding finding = resolve_finding(raw, symbols());
    CHECK(finding.patterns.empty());
    CHECK(finding.place.line == 4);
}

TEST_CASE("a lock-order cycle is drawn without the threads that merely wait on it") {
    protocol::Finding raw = stuck_on("", {});
    raw.objects = {{"critical section", "", {}, 0x100}, {"critical section", "", {}, 0x200}};
    raw.waits = {{0, {}, "", "joins", protocol::no_object, {1}},
                 {1, {3}, "", "waits", 0, {2}},
                 {2, {3}, "", "waits", 1, {1}}};
    const Pattern cycle = resolve_finding(raw, symbols()).patterns.at(0);
    CHECK(cycle.name == "lock-order cycle");
    CHECK(cycle.explanation.find("work 1 -> first -> work 2 -> second -> work 1.") == 0);
}

TEST_CASE("an address overrules a line that names another variable") {
    protocol::Finding raw = stuck_on("atomic variable", {step(0, 4, "", Shown::none)});
    raw.objects[0] = {"atomic variable", "", {}, 0x104};
    CHECK(resolve_finding(raw, symbols()).steps.at(0).object == "first+4");
}

TEST_CASE("a port is not named after a pipe whose read ends there") {
    protocol::Finding raw = stuck_on("completion port", {step(0, 6, "ReadFile", Shown::none)});
    raw.objects[0].created_at = {5};
    CHECK(resolve_finding(raw, symbols()).steps.at(0).object == "port");
}

TEST_CASE("what a library does to its own variables is left out") {
    protocol::Finding raw = stuck_on("once", {step(0, 2, "pthread_once", Shown::none)});
    CHECK(without_library_steps(raw, symbols()).steps.size() == 1);
    raw.objects[0].global = 0x300;
    CHECK(without_library_steps(raw, symbols()).steps.empty());
}

/// Bit N of each mask says whether check N passes.
Report marked_for_progress(const std::vector<int>& points, unsigned starter, unsigned submission) {
    Report report;
    for (unsigned at = 0; at < points.size(); ++at) {
        const std::string name = std::to_string(at);
        report.checks.push_back({name, "", (submission >> at & 1U) != 0, points[at]});
        report.starter_passes[name] = (starter >> at & 1U) != 0;
    }
    settle_verdict(report);
    return report;
}

TEST_CASE("progress beyond the starter earns part marks, and only a pass earns them all") {
    CHECK(marked_for_progress({2, 3, 1, 4}, 0b1001, 0b1011).score == 7);
    CHECK(marked_for_progress({2, 3, 1, 4}, 0b1001, 0b0111).score == 6);
    const std::vector<int> points{3, 0, 1, 4, 2};
    constexpr unsigned all = 0b11111;
    for (unsigned starter = 0; starter < all; ++starter) {
        for (unsigned passed = 0; passed <= all; ++passed) {
            const int score = marked_for_progress(points, starter, passed).score;
            REQUIRE((score == 10) == (passed == all));
            const bool mends = (passed & ~starter) != 0;
            if (!mends) REQUIRE(score == 0);
            for (unsigned more = 1; more < all; more *= 2) {
                REQUIRE(marked_for_progress(points, starter, passed | more).score >= score);
            }
        }
    }
}

TEST_CASE("one conclusive finding fails, and no points count without the basic check") {
    Report report;
    report.checks = {{"basic", "", true, 1, true}, {"a", "", true, 2}, {"b", "", false, 4}};
    report.findings.resize(1);
    report.findings[0].conclusive = false;
    settle_verdict(report);
    CHECK(report.verdict == Verdict::inconclusive);
    CHECK(report.score == 3);
    report.findings.insert(report.findings.begin(), Finding{});
    report.checks[0].passed = false;
    settle_verdict(report);
    CHECK(report.verdict == Verdict::fail);
    CHECK(report.score == 0);
    CHECK(report.max_score == 7);
}

TEST_CASE("a report survives being stored") {
    Report report;
    report.exercise = "event-queue";
    report.checks = {{"a", "topic", false, 2, true, 5, false, 4, 100}};
    report.findings = {resolve_finding(
        stuck_on("auto-reset event", {step(0, 2, "SetEvent", Shown::absorbed_set)}), symbols())};
    report.sources = {{"a.c", "int x;\n"}};
    settle_verdict(report);
    const std::string stored = to_json(report, JsonDetail::complete);
    CHECK(to_json(report_from_json(stored), JsonDetail::complete) == stored);
    CHECK(report_from_json(to_json(report)).sources.empty());
}

}  // namespace
}  // namespace lockstep
