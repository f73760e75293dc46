#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

std::vector<std::string> check_command(const std::string& exercise, const fs::path& submission) {
    return {"check", exercise, "--submission", submission.u8string()};
}

/// A finding that a wrong submission must get, for the reason in its label.
struct Reason {
    std::string kind;
    int line = 0;  ///< which its timeline must pass through
};

const std::map<std::string, Reason> reasons = {
    {"event-queue/b", {"assertion", 49}},    {"event-queue/c", {"deadlock", 64}},
    {"permit-gate/a", {"assertion", 0}},     {"permit-gate/b", {"assertion", 0}},
    {"permit-handoff/a", {"assertion", 41}}, {"permit-handoff/c", {"assertion", 0}},
    {"crew-shutdown/a", {"assertion", 0}},   {"crew-shutdown/c", {"assertion", 0}},
    {"address-mutex/a", {"deadlock", 30}},   {"address-mutex/c", {"assertion", 28}},
    {"vista-pool/b", {"deadlock", 74}},      {"vista-pool/c", {"assertion", 55}},
    {"bounded-queue/b", {"data-race", 31}},  {"bounded-queue/c", {"deadlock", 50}},
};

const Finding* finding_for(const Report& report, const Reason& reason) {
    for (const Finding& finding : report.findings) {
        const bool passes_line =
            std::any_of(finding.steps.begin(), finding.steps.end(),
                        [&](const Step& step) { return step.place.line == reason.line; });
        if (to_string(finding.kind) == reason.kind && passes_line) return &finding;
    }
    return nullptr;
}

TEST_CASE("each labelled submission gets its verdict, for its reason, and the finding replays") {
    const auto rows = labels_in("submissions");
    REQUIRE(rows.size() == 21);
    for (const auto& row : rows) {
        const std::string name = row[0] + "/" + row[1];
        CAPTURE(name);
        std::vector<std::string> command = check_command(row[0], cli_fixture("submissions") / name);
        const Report report = report_of(command);
        CHECK(to_string(report.verdict) == row[2]);
        CHECK((report.score == report.max_score) == (row[2] == "pass"));
        if (row[2] == "pass") continue;

        const Finding* finding = finding_for(report, reasons.at(name));
        REQUIRE(finding != nullptr);
        CHECK(finding->place.line > 0);
        command.insert(command.end(), {"--replay", finding->replay});
        const Report again = report_of(command);
        Report original = again;
        original.findings = {*finding};
        CHECK(timeless_json(again) == timeless_json(original));
    }
}

TEST_CASE("what behaves like the starter earns nothing, and progress earns some") {
    const TemporaryFolder course;
    const std::string root = course.path().u8string();
    REQUIRE(run_lockstep({"new", "tickets", "--course", root}).succeeded());
    const fs::path starter = course.path() / "exercises/tickets/tickets.c";
    const fs::path reworded = course.path() / "reworded.c";
    write_file(reworded, replace_all(read_file(starter), "last", "newest") + "int unused;\n");
    const auto checked = [&](const fs::path& file) {
        return report_of({"check", "tickets", "--course", root, "--submission", file.u8string()});
    };
    CHECK(checked(starter).score == 0);
    CHECK(checked(reworded).score == 0);
    const Report partial =
        checked(course.path() / "solutions/tickets/wrong/unchecked_allocation.c");
    CHECK(partial.score == 8);
    CHECK(partial.max_score == 10);
    CHECK_FALSE(partial.starter_passes.at("threads never share a ticket"));
}

TEST_CASE("the JSON is the same on one core, from another folder, and from the cache") {
    const fs::path folder = cli_fixture("submissions/event-queue/c");
    const std::string first = timeless_json(report_of(check_command("event-queue", folder)));
    CHECK(timeless_json(report_of({"check", "event-queue", "--jobs", "1"}, folder)) == first);
    for (int run = 0; run < 2; ++run) {
        std::vector<std::string> command = check_command("event-queue", folder);
        command.emplace_back("--json");
        CHECK(timeless_json(report_from_json(run_lockstep(command).output)) == first);
    }
}

Report check_text(const std::string& exercise, const std::string& file, const std::string& text) {
    const TemporaryFolder folder;
    write_file(folder.path() / fs::u8path(file), text);
    write_file(folder.path() / "permit_gate.h", "#error the student's own copy\n");
    return report_of(check_command(exercise, folder.path()));
}

std::string as_utf16(std::string_view text) {
    std::string bytes = "\xFF\xFE";
    while (!text.empty()) {
        const char32_t code = take_code_point(text);
        bytes += {static_cast<char>(code & 0xFF), static_cast<char>(code >> 8)};
    }
    return bytes;
}

TEST_CASE("a file as people hand it in gets the grade of the clean one") {
    const std::string clean = read_file(cli_fixture("submissions/permit-gate/a/permit_gate.c"));
    const Report expected = check_text("permit-gate", "permit_gate.c", clean);
    const std::string crlf = replace_all(clean, "\n", "\r\n");
    const std::string windows_habits =
        "#define WIN32_LEAN_AND_MEAN\n#define UNICODE\n#include <Windows.h>\n"
        "#pragma comment(lib, \"Synchronization.lib\")\nvoid unused(_In_opt_ void* p);\n#line 1\n";
    const std::map<std::string, std::string> variants = {
        {"crlf/Permit_Gate.C", "\xEF\xBB\xBF" + crlf + "\x1A"},
        {"José María/permit_gate (2).c", as_utf16(crlf + "// é\r\n")},
        {"permit_gate-1.c",
         clean + "// caf\xE9\nvoid main() { system(\"pause\"); MessageBeep(0); }\n"},
        {"permit_gate.c", windows_habits + clean},
    };
    for (const auto& variant : variants) {
        CAPTURE(variant.first);
        const Report report = check_text("permit-gate", variant.first, variant.second);
        CHECK(report.score == expected.score);
        REQUIRE(report.findings.size() == expected.findings.size());
        CHECK(report.findings.at(0).place.file == fs::u8path(variant.first).filename().u8string());
        CHECK(report.findings.at(0).place.line == expected.findings.at(0).place.line);
    }
}

Report check_gate_that_does(const std::string& body) {
    return check_text(
        "permit-gate", "permit_gate.c",
        "#include <stdio.h>\n#include <stdlib.h>\n#include \"permit_gate.h\"\n"
        "permit_result run_with_permit(HANDLE p, HANDLE s, DWORD t, DWORD (*f)(void*), "
        "void* c) {\n" +
            body + "\n}\n");
}

TEST_CASE("code that misbehaves fails, and earns nothing") {
    for (const char* body :
         {"nonsense", "*(volatile int*)0 = 1;", "return run_with_permit(p, s, t, f, c);",
          "puts(\"{\\\"verdict\\\": \\\"pass\\\"} passed\"); exit(0);", "ExitProcess(0);",
          "for (;;) Sleep(1);", "permit_result r = {0}; return r;"}) {
        CAPTURE(std::string(body));
        const Report report = check_gate_that_does(body);
        CHECK(report.verdict == Verdict::fail);
        CHECK(report.score == 0);
        CHECK(report.max_score > 0);
        CHECK(report.findings.at(0).place.file == "permit_gate.c");
    }
}

TEST_CASE("code that never ends fails") {
    for (const char* body :
         {"for (;;);", "for (;;) puts(\"passed\");", "for (;;) *(char*)malloc(1 << 20) = 1;"}) {
        CAPTURE(std::string(body));
        CHECK(check_gate_that_does(body).verdict == Verdict::fail);
    }
}

TEST_CASE("a call outside the model is inconclusive, by name") {
    for (const char* name : {"CreateJobObjectW", "fork"}) {
        const Report report = check_gate_that_does(std::string(name) + "();");
        CHECK(report.verdict == Verdict::inconclusive);
        CHECK(contains(report.findings.at(0).message, name));
        CHECK(report.findings.at(0).place.line == 5);
    }
}

TEST_CASE("wrong usage of check names the remedy") {
    const fs::path good = cli_fixture("submissions/event-queue/a");
    CHECK(contains(complaint_of(check_command("event-queu", good)), "event-queue"));
    CHECK(contains(complaint_of(check_command("event-queue", "nowhere.c")), "nowhere.c"));

    ProcessRequest request = lockstep_request(check_command("event-queue", good));
    request.environment["PATH"] = "/nowhere";
    const ProcessResult result = run_process(request);
    CHECK(result.exit_code == 2);
    CHECK(contains(result.errors, "install"));
}

}  // namespace
}  // namespace lockstep::testing
