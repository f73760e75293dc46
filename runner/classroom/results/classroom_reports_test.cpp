#include <doctest/doctest.h>

#include <pugixml.hpp>

#include "base/text.hpp"
#include "classroom/ci/formats.hpp"
#include "classroom/results/class_page.hpp"
#include "classroom/results/feedback_page.hpp"
#include "classroom/results/results_json.hpp"
#include "platform/system.hpp"

namespace lockstep::classroom {
namespace {

enum Outcome { passes, fails, undecided };

const std::string markup = "<script>&\"\x1b[31m\xFF\n::error::injected %0A]]>";

/// Three checks, worth 2, 3 and 5; the first is basic.
StudentResult result_of(const std::string& id, const std::vector<Outcome>& outcomes,
                        const std::string& message = "stuck") {
    const std::vector<std::pair<std::string, int>> checks{
        {"works", 2}, {"wakes", 3}, {"secret", 5}};
    Report report;
    report.exercise = "queue";
    report.sources = {{"q.c", "one\ntwo\n"}};
    for (std::size_t at = 0; at < checks.size(); ++at) {
        report.checks.push_back(
            {checks[at].first, "topic", outcomes[at] == passes, checks[at].second, at == 0});
        if (outcomes[at] != passes) {
            Finding& finding = report.findings.emplace_back();
            finding.kind = outcomes[at] == fails ? FindingKind::deadlock : FindingKind::unsupported;
            finding.conclusive = outcomes[at] == fails;
            finding.check = checks[at].first;
            finding.message = message;
            finding.clause = "Clause of " + checks[at].first;
            finding.place = {"q.c", 2, message};
            finding.threads = {"consumer"};
            Step& step = finding.steps.emplace_back();
            step.thread = "consumer";
            step.place = finding.place;
            step.action = "waits";
        }
    }
    settle_verdict(report);
    return {{id, "", {id}, "", false}, {{report, "src/a,b/q.c"}}, {}};
}

StudentResult error_of(const std::string& id) {
    return {{id, "", {id}, "", false}, {{error_report("queue", "q.c is empty"), ""}}, {}};
}

const Assignment homework{"hw", "Homework 1", true, {{"queue", "A queue", 25, {"secret"}}}};

struct Classroom50Runner {
    static constexpr const char* names[] = {"CLASSROOM",      "ASSIGNMENT", "OWNER",
                                            "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"};
    Classroom50Runner() {
        for (const char* name : names) set_environment_variable(name, "submit/x");
    }
    ~Classroom50Runner() {
        for (const char* name : names) set_environment_variable(name, std::nullopt);
    }
};

TEST_CASE("marks are points scaled to the weight, and nothing without the basic check") {
    CHECK(mark_of(homework, result_of("a", {passes, passes, passes})) == 25);
    CHECK(mark_of(homework, result_of("a", {passes, fails, passes})) == 17.5);
    CHECK(mark_of(homework, result_of("a", {fails, passes, passes})) == 0);
    CHECK(mark_of(homework, result_of("a", {fails, undecided, passes})) == 0);
}

TEST_CASE("what is undecided has no mark in any format") {
    const Classroom50Runner runner;
    for (const StudentResult& result :
         {result_of("a", {passes, undecided, passes}), result_of("a", {passes, fails, undecided}),
          error_of("a")}) {
        CHECK(student_json(homework, result).at("score").is_null());
        CHECK(plain_gradebook(homework, {result}).rows[1][3].empty());
        CHECK(fill_roster(parse_roster("ID,hw\na,EX\n"), "", homework, {result}).table.rows[1][1] ==
              "EX");
        CHECK_FALSE(contains(gradescope_results(homework, result), "score\""));
        CHECK(parse_json(classroom50_result(homework, result)).at("max-score") == 0);
        CHECK(contains(junit_report(homework, result), "<error"));
        CHECK(contains(feedback_page(homework, result), "No mark was given"));
    }
}

TEST_CASE("a hidden check counts, but the student learns nothing about it") {
    const Classroom50Runner runner;
    const StudentResult result = result_of("a", {passes, passes, fails});
    CHECK(mark_of(homework, result) == 12.5);
    for (const auto format : {feedback_page, junit_report, github_log, github_summary, sarif_report,
                              classroom50_result}) {
        const std::string text = format(homework, result);
        CHECK(contains(text, "hidden check 1"));
        CHECK_FALSE(contains(text, "secret"));
        CHECK_FALSE(contains(text, "stuck"));
    }
    const Json gradescope = parse_json(gradescope_results(homework, result));
    CHECK(gradescope["score"].get<double>() == 12.5);
    CHECK(gradescope["tests"][2]["visibility"] == "after_published");
}

TEST_CASE("a student's name and text stay text") {
    const StudentResult result = result_of("=" + markup, {passes, fails, passes}, markup);
    ClassSummary summary{{homework, "", {}, {{result.student.id, "a\"b"}}, {markup}}, {result}, {}};
    for (const std::string& page :
         {feedback_page(homework, result), class_page(summary), github_summary(homework, result)}) {
        CHECK_FALSE(contains(page, "<script>&"));
        CHECK_FALSE(contains(page, "\x1b"));
    }
    CHECK(contains(format_csv(plain_gradebook(homework, {result})), "\n\"'="));

    const std::string junit = junit_report(homework, result);
    pugi::xml_document document;
    REQUIRE(document.load_string(junit.c_str()));
    CHECK(
        starts_with(document.select_node("//failure/@message").attribute().value(), "<script>&\""));
    CHECK(junit.find_first_of("\x1b\xFF") == std::string::npos);

    const std::string log = github_log(homework, result);
    const auto lines = split_lines(log);
    CHECK(starts_with(lines[0],
                      "::error file=src/a%2Cb/q.c,line=2,title=wakes%3A deadlock::<script>"));
    CHECK(contains(lines[0], "%0A::error::injected %250A"));
    REQUIRE(starts_with(lines[1], "::stop-commands::"));
    CHECK(lines.back() == std::string(lines[1].substr(15)) + "::");
}

TEST_CASE("SARIF points into the repository, and carries the schedule") {
    const Json log = parse_json(sarif_report(homework, result_of("a", {passes, fails, passes})));
    const Json& result = log["runs"][0]["results"].at(0);
    const Json& place = result["locations"][0]["physicalLocation"];
    CHECK(result["ruleId"] == "deadlock");
    CHECK(place["artifactLocation"]["uri"] == "src/a%2Cb/q.c");
    CHECK(place["region"]["startLine"] == 2);
    CHECK(place["region"]["endColumn"] == 4);
    CHECK(result["codeFlows"][0]["threadFlows"][0]["id"] == "consumer");
    CHECK(contains(sarif_report(homework, error_of("a")), "q.c is empty"));
}

TEST_CASE("Classroom 50 gets whole scores that add up, and needs its runner's variables") {
    const StudentResult result = result_of("a", {passes, passes, passes});
    CHECK_THROWS_WITH(classroom50_result(homework, result), doctest::Contains("CLASSROOM"));
    const Classroom50Runner runner;
    const Json json = parse_json(classroom50_result(homework, result));
    CHECK(json["score"] == 25);
    CHECK(json["max-score"] == 25);
}

TEST_CASE("mistakes are ranked by how many students made them") {
    const ClassSummary summary{
        {homework, "", {}, {}, {}},
        {result_of("a", {fails, fails, fails}), result_of("b", {passes, fails, fails}),
         result_of("c", {passes, fails, passes}, "other words")},
        {}};
    const std::vector<Mistake> mistakes = summary.mistakes();
    REQUIRE(mistakes.size() == 2);
    CHECK(mistakes[0].clause == "Clause of wakes");
    CHECK(mistakes[0].students == std::vector<std::size_t>{1, 2});
}

std::string filled(std::string_view roster, const std::string& column = "") {
    const FilledRoster result = fill_roster(parse_roster(roster), column, homework,
                                            {result_of("7", {passes, fails, passes})});
    return replace_all(format_csv(result.table), "\r\n", "\n");
}

TEST_CASE("the mark goes in the assignment's column, scaled to what that is out of") {
    CHECK(filled("Student,ID,Homework 1 (55),Homework 10 (56)\n Points "
                 "Possible,,100.00,5\nAl,7,,3\nBo,8,9,4\n") ==
          "Student,ID,Homework 1 (55),Homework 10 (56)\n Points "
          "Possible,,100.00,5\nAl,7,70,3\nBo,8,9,4\n");
    CHECK(filled("Username\tHomework 1 [Total Pts: 10 Score] |9\n7\t\n") ==
          "Username\t\"Homework 1 [Total Pts: 10 Score] |9\"\n7\t7\n");
    CHECK(filled("Identifier,ID number,Grade,Maximum Grade\nParticipant 1,7,,50.00\n") ==
          "Identifier,ID number,Grade,Maximum Grade\nParticipant 1,7,35,50.00\n");
    CHECK(filled("ID,Lab\n7\n", "lab") == "ID,Lab\n7,17.5\n");
    CHECK_THROWS_WITH(filled("ID,Lab 1\n7,\n", "Lab 2"),
                      doctest::Contains("did you mean \"Lab 1\""));
    CHECK_THROWS_WITH(filled("ID,hw (1),hw (2)\n7,,\n"), doctest::Contains("several columns"));
}

TEST_CASE("what a column is out of is read however its digits are grouped, and from any row") {
    for (const std::string maximum :
         {"1000", "1,000.00", "1.000,00", "1 000,00", "1\u00A0000,00", "1'000.00", "1.00E+03",
          "1000 points", "１０００", "１，０００．００"}) {
        CAPTURE(maximum);
        const std::string table = filled("ID;Grade;Maximum Grade\n6;;\n7;;" + maximum + "\n");
        CHECK(contains(table, "\n7;700;"));
    }
}

TEST_CASE("a maximum of 1,000 is a thousand or is refused, and is never taken for one") {
    CHECK(contains(filled("ID,hw\nPoints Possible,\"1,000\"\n7,\n"), "\n7,700\n"));
    CHECK(contains(filled("ID;hw;Quiz\nPoints Possible;1.000;2,5\n7;;\n"), "\n7;700;"));
    CHECK(contains(filled("ID,hw,Quiz\nPoints Possible,10.000,2.5\n7,,\n"), "\n7,7,"));
    CHECK(contains(filled("ID\thw [Total Pts: 1,000,000 Score] |9\n7\t\n"), "\n7\t700000\n"));
    CHECK_THROWS_WITH(filled("ID;hw\nPoints Possible;1.000\n7;\n"),
                      doctest::Contains("could mean 1000 or 1"));
}

TEST_CASE("without such a column one is added, in the roster's own manner") {
    CHECK(filled("\xEF\xBB\xBFSpring\n\nID;Quiz\n7;1,5\n\n8\n") ==
          "\xEF\xBB\xBFSpring\n\nID;Quiz;Homework 1\n7;\"1,5\";\"17,5\"\n\n8;;\n");
    const FilledRoster roster = fill_roster(parse_roster("Name,ID\nAl,7\nBo,8\n"), "", homework,
                                            {error_of("7"), error_of("9")});
    CHECK(roster.missing == std::vector<std::string>{"Bo (8)"});
    CHECK(roster.unmatched == std::vector<std::string>{"9"});
}

}  // namespace
}  // namespace lockstep::classroom
