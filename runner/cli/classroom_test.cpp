// An instructor's commands from end to end, on the exercise that `lockstep new` writes.
#include <doctest/doctest.h>

#include <map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "classroom/intake/file_tree.hpp"
#include "classroom/intake/zip.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "testing/program.hpp"

namespace lockstep {
namespace {

using Words = std::vector<std::string>;

std::string as_utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : replace_all(ascii, "\n", "\r\n")) {
        bytes += {letter, '\0'};
    }
    return bytes;
}

/// One folder and one cache for all of these tests, so that the checks are built once.
class School {
public:
    School() {
        REQUIRE(run({"new", "tickets"}).succeeded());
        fs::remove(path("exercises/marking.toml"));  // as in a course made before there was one
        const std::string solution = read("solutions/tickets/tickets.c");
        write("class/ann/tickets.c", solution);
        write("class/bo/tickets.c", read("exercises/tickets/tickets.c"));
        write("class/bo/tickets.h", "#error the student's own header\n");
        write("class/cy/tickets.c", "int broken(\n");
        write("class/di/tickets.pdf", "%PDF-1.7");
        make_folder(path("class/Zoë R"));
        intake::ZipWriter zip(path("class/Zoë R/work.zip"));
        zip.add("hw 1/Tickets-2.C", as_utf16(solution));
        zip.finish();
        write("hw.toml",
              "format = 1\ntitle = \"Homework\"\n[[exercise]]\nid = \"tickets\"\n"
              "weight = 25\nhidden = [\"threads never share a ticket\"]\n");
    }

    [[nodiscard]] fs::path path(const std::string& name) const {
        return top_.path() / fs::u8path(name);
    }
    [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
    void write(const std::string& name, const std::string& text) const {
        write_file(path(name), text);
    }

    [[nodiscard]] ProcessRequest request(Words arguments) const {
        arguments.insert(arguments.end(), {"--course", "."});
        ProcessRequest request = testing::lockstep_request(arguments, top_.path());
        request.environment["LOCKSTEP_CACHE_DIR"] = path("cache").u8string();
        request.environment["GITHUB_WORKSPACE"] = top_.path().u8string();
        request.environment["GITHUB_STEP_SUMMARY"] = path("summary.md").u8string();
        return request;
    }

    [[nodiscard]] ProcessResult run(const Words& arguments) const {
        return run_process(request(arguments));
    }

    void grade(Words arguments) const {
        arguments.insert(arguments.begin(), "grade");
        if (on_windows) arguments.emplace_back("--no-sandbox");
        const ProcessResult result = run(arguments);
        REQUIRE_MESSAGE(result.succeeded(), result.errors);
    }

    [[nodiscard]] std::map<std::string, Json> students(const std::string& out) const {
        std::map<std::string, Json> by_id;
        const Json results = parse_json(read(out + "/results.json"));
        for (const Json& student : results["students"]) {
            by_id[student["id"].get<std::string>()] = student;
        }
        return by_id;
    }

    void expect_same_files(const std::string& one, const std::string& other) const {
        for (const std::string name : {"/results.json", "/gradebook.csv", "/junit.xml",
                                       "/class.html", "/feedback/bo.html"}) {
            CHECK(read(one + name) == read(other + name));
        }
    }

    void expect_refusal(const Words& arguments, const std::string& cause) const {
        const ProcessResult result = run(arguments);
        CHECK(result.exit_code == 2);
        CHECK_MESSAGE(contains(result.errors, cause), result.errors);
    }

private:
    TemporaryFolder top_;
};

const School& school() {
    static const School shared;
    return shared;
}

TEST_CASE("a new exercise verifies, and is never written over") {
    const ProcessResult verified = school().run({"verify"});
    CHECK_MESSAGE(verified.succeeded(), verified.output, verified.errors);
    CHECK(contains(verified.output, "warning: the untouched starter of tickets earns 4 of 10"));
    school().expect_refusal({"new", "tickets"}, "already exists");
    school().expect_refusal({"new", "../up"}, "cannot name an exercise");
}

TEST_CASE("grade gives each student what check does") {
    school().grade({"tickets", "class", "--out", "plain", "--no-cache"});
    const auto students = school().students("plain");
    for (const auto& [id, score] :
         std::map<std::string, int>{{"ann", 10}, {"Zoë R", 10}, {"bo", 4}, {"cy", 0}}) {
        const Json alone = parse_json(
            school().run({"check", "tickets", "--submission", "class/" + id, "--json"}).output);
        CHECK(students.at(id)["score"] == score);
        for (const char* key : {"verdict", "score", "checks", "findings"}) {
            CHECK(students.at(id)[key] == alone[key]);
        }
    }
    CHECK(students.at("di")["verdict"] == "error");
    CHECK(students.at("di")["score"].is_null());
    CHECK(contains(school().read("plain/gradebook.csv"), "di,,error,,10,,\"tickets.pdf is a PDF"));
    CHECK(contains(school().read("plain/feedback/bo.html"), "thread B"));
}

TEST_CASE("an assignment file weighs and hides, and a roster is filled in") {
    school().write("roster.csv",
                   "Name;Username;Quiz\nAnn Lee;ann;1\nBo Li;bo;2\nDi;di;3\nEd;ed;4\n");
    school().grade({"hw.toml", "class", "--out", "weighed", "--roster", "roster.csv"});
    CHECK(school().read("weighed/gradebook.csv") ==
          "Name;Username;Quiz;Homework\r\nAnn Lee;ann;1;25\r\nBo "
          "Li;bo;2;10\r\nDi;di;3;\r\nEd;ed;4;\r\n");
    CHECK_FALSE(contains(school().read("weighed/feedback/bo.html"), "never share"));
    CHECK(contains(school().read("weighed/class.html"), "Ed (ed)"));

    school().write("typo.toml", replace_all(school().read("hw.toml"), "never", "nevr"));
    school().expect_refusal({"check", "typo.toml", "--submission", "class/ann"}, "did you mean");
}

TEST_CASE("merged shards are one run, and an incomplete set is refused") {
    school().grade({"tickets", "class", "--out", "whole"});
    school().grade({"tickets", "class", "--out", "one", "--shard", "1/2"});
    school().grade({"tickets", "class", "--out", "two", "--shard", "2/2"});
    REQUIRE(school().run({"merge", "two", "one", "--out", "merged"}).succeeded());
    school().expect_same_files("whole", "merged");
    school().expect_refusal({"merge", "one", "--out", "bad"}, "shard 2/2 is missing");
    school().expect_refusal({"merge", "one", "one", "--out", "bad"}, "given twice");
    school().expect_refusal({"merge", "one", "whole", "--out", "bad"}, "differ");
    school().expect_refusal({"merge", "one", "two", "--out", "two"}, "overwrite");
    school().expect_refusal({"grade", "tickets", "class", "--out", "bad", "--shard", "0/2"},
                            "from 1 to N");
}

TEST_CASE("check annotates the failing line for GitHub") {
    const ProcessResult result =
        school().run({"check", "tickets", "--submission", "class/bo", "--format", "github"});
    CHECK(result.exit_code == 1);
    CHECK(starts_with(result.output, "::error file=class/bo/tickets.c,line=14,"));
    CHECK(contains(school().read("summary.md"), "4 / 10"));
}

TEST_CASE("an export holds no solution") {
    REQUIRE(school().run({"export", "gradescope", "hw.toml"}).succeeded());
    const auto zip =
        intake::FileTree::open(school().path("hw-gradescope.zip"), {10'000, false, {}});
    std::string names;
    for (const intake::TreeEntry& entry : zip->entries()) {
        names += "/" + entry.path + "\n";
        CHECK_FALSE(contains(zip->read(entry, entry.size), "const int ticket = ++c->last"));
    }
    CHECK(contains(names, "/setup.sh\n"));
    CHECK(contains(names, "/run_autograder\n"));
    CHECK(contains(names, "/exercises/tickets/checks.cpp\n"));
    CHECK_FALSE(contains(names, "/solutions/"));
    CHECK_FALSE(contains(names, "/fixtures/"));
}

#ifndef _WIN32
TEST_CASE("a run that is killed resumes, and ends as if it had not been") {
    for (int student = 0; student < 4; ++student) {
        school().write(
            "fresh/s" + std::to_string(student) + "/tickets.c",
            school().read("class/bo/tickets.c") + "int unused_" + std::to_string(student) + ";\n");
    }
    school().write("fresh/bo/tickets.c", school().read("class/bo/tickets.c"));
    ProcessRequest killed =
        school().request({"grade", "tickets", "fresh", "--out", "resumed", "-j", "1"});
    killed.limits.output_bytes = 20;  // into its second line of progress
    killed.limits.stop_at_output_limit = true;
    REQUIRE(run_process(killed).ending == Ending::output_limit);
    school().grade({"tickets", "fresh", "--out", "resumed"});
    school().grade({"tickets", "fresh", "--out", "unbroken"});
    school().expect_same_files("resumed", "unbroken");
}

TEST_CASE("a submission cannot include the solution") {
    // Staging turns down a plain #include of it; one made by a macro is left to the sandbox.
    school().write("peek/eve/tickets.c",
                   "#define ANSWER \"" + school().path("solutions/tickets/tickets.c").u8string() +
                       "\"\n#include \"tickets.h\"\n#include ANSWER\n");
    school().grade({"tickets", "peek", "--out", "peeked"});
    CHECK(school().students("peeked").at("eve")["verdict"] != "pass");
    CHECK(contains(school().read("peeked/results.json"), "No such file"));
}

TEST_CASE("where bubblewrap is refused, grade says so and needs --no-sandbox") {
    school().write("bin/bwrap",
                   "#!/bin/sh\necho 'No permissions to create a namespace' >&2\nexit 1\n");
    fs::permissions(school().path("bin/bwrap"), fs::perms::owner_all);
    ProcessRequest request = school().request({"grade", "tickets", "class", "--out", "open"});
    request.environment["PATH"] =
        school().path("bin").u8string() + ":" + environment_variable("PATH").value_or("");
    const ProcessResult refused = run_process(request);
    CHECK(refused.exit_code == 2);
    CHECK(contains(refused.errors, "No permissions to create a namespace"));
    CHECK(contains(refused.errors, "--no-sandbox"));
    request.arguments.emplace_back("--no-sandbox");
    CHECK(run_process(request).succeeded());
    CHECK(school().students("open").at("ann")["score"] == 10);
}
#endif

}  // namespace
}  // namespace lockstep
