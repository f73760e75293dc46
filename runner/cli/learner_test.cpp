#include <doctest/doctest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"
#include "testing/program.hpp"

namespace lockstep {
namespace {

using Words = std::vector<std::string>;

/// Someone in a fresh workspace.
struct Learner {
    Learner() { REQUIRE(run({"init", "."}).succeeded()); }

    ProcessRequest request(const Words& arguments, const std::string& input = "") const {
        ProcessRequest request = testing::lockstep_request(arguments, folder.path());
        request.input = input;
        return request;
    }

    ProcessResult run(const Words& arguments, const std::string& input = "") const {
        return run_process(request(arguments, input));
    }

    Json json(Words arguments) const {
        arguments.emplace_back("--json");
        return parse_json(run(arguments).output);
    }

    std::string status(const std::string& id) const {
        const Json listing = json({"list"});
        for (const Json& exercise : listing["exercises"]) {
            if (exercise["id"] == id) return exercise["status"].get<std::string>();
        }
        return "not listed";
    }

    void solve(const std::string& file) const {
        write_file(folder.path() / file, read_file(testing::source_dir() / "solutions" / file));
    }

    TemporaryFolder folder;
    fs::path progress = folder.path() / "lockstep-progress.toml";
};

TEST_CASE_FIXTURE(Learner, "a pass is done until the file is edited, and reset keeps the edit") {
    const std::string file = "pair-the-lines/pairs.txt";
    CHECK(run({"check", "pair-the-lines"}).exit_code == 1);
    solve(file);
    CHECK(run({"check", "pair-the-lines", "--submission", file}).exit_code == 0);
    CHECK(status("pair-the-lines") == "started");
    CHECK(run({"check", "pair-the-lines"}).exit_code == 0);
    CHECK(contains(run({"list"}).output, "✓ exercise  pair-the-lines"));

    write_file(folder.path() / file, "edited");
    CHECK(status("pair-the-lines") == "edited");
    CHECK(read_file(fs::u8path(
              json({"reset", "pair-the-lines"}).at("backup").get<std::string>())) == "edited");
    CHECK(status("pair-the-lines") == "untouched");
}

TEST_CASE_FIXTURE(Learner, "init and reset start blank, and neither loses an edit") {
    const fs::path file = folder.path() / "hit-counter/hit_counter.c";
    write_file(file, "edited");
    CHECK(json({"init", ".", "--blank"}).at("begun") == Json::array({"hit-counter"}));
    CHECK(read_file(file) == "edited");
    CHECK(contains(read_file(folder.path() / "stop-flag/stop_flag.hpp"), "// TODO"));
    CHECK(status("stop-flag") == "untouched");

    CHECK(read_file(fs::u8path(
              json({"reset", "hit-counter", "--blank"}).at("backup").get<std::string>())) ==
          "edited");
    CHECK(contains(read_file(file), "LONG hc_hit(hit_counter* counter) {\n    // TODO\n"));
    CHECK(contains(run({"reset", "hang-report", "--blank"}).errors, "cannot be started blank"));
}

TEST_CASE_FIXTURE(Learner, "the loop offers a blank file once a fix has passed") {
    const std::string file = "hit-counter/hit_counter.c";
    ProcessRequest loop = request({}, "e\n");
    loop.directory /= "hit-counter";
    const std::string starter = read_file(folder.path() / file);
    CHECK_FALSE(contains(run_process(loop).output, "Enter e"));
    CHECK(read_file(folder.path() / file) == starter);

    solve(file);
    const std::string solution = read_file(folder.path() / file);
    CHECK(contains(run_process(loop).output, "Enter e"));
    CHECK(contains(read_file(folder.path() / file), "// TODO"));
    CHECK(read_file(folder.path() / ".lockstep/backups/hit-counter/hit_counter.1.c") == solution);
}

TEST_CASE_FIXTURE(Learner, "what a task says to read is beside it") {
    CHECK(read_file(folder.path() / "vista-pool/m09_thread_pool.hpp") ==
          read_file(testing::source_dir() / "code/m09_thread_pool.hpp"));
}

TEST_CASE_FIXTURE(Learner, "the rules that every task links to are in the workspace") {
    CHECK(read_file(folder.path() / "README.md") ==
          read_file(testing::source_dir() / "exercises/README.md"));
}

TEST_CASE_FIXTURE(Learner, "hints go one further each time, for the folder's exercise") {
    ProcessRequest inside = request({"hint"});
    inside.directory /= "work-semaphore";
    for (const std::size_t expected : {2, 3, 3}) {
        if (expected == 2) CHECK_FALSE(contains(run_process(inside).output, "Hint 2"));
        CHECK(json({"hint", "work-semaphore"}).at("hints").size() == expected);
    }
}

TEST_CASE_FIXTURE(Learner, "a solution that has not been earned is shown only on request") {
    CHECK(run({"solution"}).exit_code == 2);
    CHECK(run({"solution"}, "n\n").output.empty());
    CHECK(contains(run({"solution"}, "y\n").output, "+++ solution\n@@ "));
}

TEST_CASE_FIXTURE(Learner, "prose is never judged, only ticked off") {
    solve("hang-report/hang_report.md");
    const Json result = json({"check", "hang-report"});
    CHECK(result["verdict"] == "inconclusive");
    CHECK_FALSE(result.contains("score"));
    CHECK(status("hang-report") == "started");
    CHECK(run({"tick", "hang-report"}).succeeded());
    CHECK(status("hang-report") == "done");
    CHECK(run({"tick", "work-semaphore"}).exit_code == 2);
}

TEST_CASE_FIXTURE(Learner, "a missed question is the first one next time") {
    const auto first_question = [&] { return run({"quiz", "13", "--count", "1"}).output; };
    std::string asked = first_question();
    for (const char* reply : {"a\n", "b\n", "c\n", "d\n"}) {
        fs::remove(progress);
        const bool right = contains(run({"quiz", "13", "--count", "1"}, reply).output, "Right.");
        CHECK((first_question() == asked) != right);
    }
}

TEST_CASE_FIXTURE(Learner, "damaged progress is rebuilt by checking") {
    solve("pair-the-lines/pairs.txt");
    write_file(progress, "format = 1\ncurrent = \"pa");
    CHECK(contains(run({"list"}).errors, "set aside as lockstep-progress.damaged.1.toml"));
    CHECK(status("pair-the-lines") == "done");
    CHECK(run({"list"}).errors.empty());
}

TEST_CASE_FIXTURE(Learner, "progress from a newer version stops only what would change it") {
    write_file(progress, "format = 2\n");
    CHECK(contains(run({"hint"}).errors, "from a newer Lockstep"));
    CHECK(run({"list"}).succeeded());
    CHECK(run({"check", "pair-the-lines"}).exit_code == 1);
    CHECK(read_file(progress) == "format = 2\n");
}

#ifndef _WIN32  // Windows has no limit on a file's size.
TEST_CASE_FIXTURE(Learner, "a write that is cut short leaves progress as it was") {
    run({"hint"});
    const std::string before = read_file(progress);
    ProcessRequest cramped = request({"hint"});
    cramped.limits.file_bytes = before.size() / 2;
    CHECK_FALSE(run_process(cramped).succeeded());
    CHECK(read_file(progress) == before);
    CHECK(json({"hint"}).at("hints").size() == 2);
}
#endif

TEST_CASE_FIXTURE(Learner, "without a terminal the loop prints plain lines") {
    const ProcessResult result = run({}, "h\n");
    CHECK(result.succeeded());
    CHECK(contains(result.output, "FAIL"));
    CHECK(contains(result.output, "Hint 1 of 3"));
    CHECK_FALSE(contains(result.output, "\x1b"));
}

TEST_CASE("lookup gives the row, the trap and the module") {
    for (const char* name : {"SRWLOCK", "shared_mutex", "sem_t"}) {
        const std::string output = testing::run_lockstep({"lookup", name}).output;
        for (const char* part : {name, "  Trap    ", "lockstep read "})
            CHECK(contains(output, part));
    }
    CHECK(contains(testing::run_lockstep({"lookup", "SRWLCOK"}).errors, "did you mean SRWLOCK?"));
}

TEST_CASE("doctor names a missing tool and the command that installs it") {
    const TemporaryFolder nowhere;
    ProcessRequest request = testing::lockstep_request({"doctor"});
    request.environment["PATH"] = nowhere.path().u8string();
    const ProcessResult result = run_process(request);
    CHECK(result.exit_code == 2);
    CHECK(contains(result.output, "FAILED    C compiler"));
    CHECK(contains(result.output, "gcc\n"));
}

}  // namespace
}  // namespace lockstep
