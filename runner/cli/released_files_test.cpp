// What users stored with release 0.1.0 must open whole. See fixtures/README.md.
#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

struct Released : TemporaryFolder {
    Released() { fs::copy(cli_fixture("0.1.0"), path(), fs::copy_options::recursive); }

    std::string read(const std::string& name) const { return read_file(path() / name); }

    Json run(std::vector<std::string> arguments, const std::string& folder = ".") const {
        arguments.insert(arguments.end(), {"--json", "--course", (path() / "course").u8string()});
        const ProcessResult result = run_lockstep(arguments, path() / folder);
        REQUIRE_MESSAGE(result.exit_code != 2, result.errors);
        return parse_json(result.output);
    }
};

/// Fields may be added, but each that was there keeps its place and its value.
void check_holds(const Json& now, const Json& before) {
    const Json leaves = before.flatten();
    const Json leaves_now = now.flatten();
    for (const auto& leaf : leaves.items()) {
        CAPTURE(leaf.key());
        CHECK(leaves_now.value(leaf.key(), Json()) == leaf.value());
    }
}

TEST_CASE("a released workspace keeps its progress, although the exercise's checks change") {
    const Released files;
    const std::string progress = files.read("workspace/lockstep-progress.toml");
    const std::string work = files.read("workspace/tickets/tickets.c");
    for (const char* name : {"checks.cpp", "tickets.h"}) {
        const fs::path file = files.path() / "course/exercises/tickets" / name;
        write_file(file, replace_all(read_file(file), "wanted = 1", "wanted = 2") + "// newer\n");
    }
    // Only the list of what was given tells an outdated header from one that the learner edited.
    CHECK(files.run({"init", "workspace"}).at("updated") == Json::array({"tickets/tickets.h"}));
    CHECK(files.run({"list"}, "workspace").at("exercises").at(0).at("status") == "done");
    CHECK(files.read("workspace/lockstep-progress.toml") == progress);
    CHECK(files.read("workspace/tickets/tickets.c") == work);
    CHECK(files.run({"hint"}, "workspace").at("hints").size() == 2);
}

TEST_CASE("a released course and assignment still grade") {
    const Released files;
    const Json right = files.run({"check", "hw.toml", "--submission", "class/ann"});
    CHECK(right.at("verdict") == "pass");
    CHECK(right.at("score") == 25);
    const Json wrong = files.run({"check", "hw.toml", "--submission", "class/bo"});
    CHECK(wrong.at("verdict") == "fail");
    CHECK_FALSE(contains(json_text(wrong), "threads never share a ticket"));
}

TEST_CASE("released records merge into the results that they gave then") {
    const Released files;
    files.run({"merge", "shard-1", "shard-2", "--out", "again"});
    check_holds(parse_json(files.read("again/results.json")),
                parse_json(files.read("merged/results.json")));
    const std::string then = files.read("merged/gradebook.csv");
    const std::string now = files.read("again/gradebook.csv");
    for (const std::string_view row : split_lines(then)) CHECK(contains(now, row));
}

TEST_CASE("a released report reads whole, and its token replays or is refused with the reason") {
    const Released files;
    const Report report = report_from_json(files.read("report.json"));
    check_holds(to_json_value(report), parse_json(files.read("report.json")));

    const ProcessResult result =
        run_lockstep({"check", "tickets", "--course", "course", "--submission", "class/bo",
                      "--replay", report.findings.at(0).replay},
                     files.path());
    const bool replays = result.exit_code == 1 && contains(result.output, "race");
    const bool is_refused = result.exit_code == 2 && contains(result.errors, "version");
    CHECK_MESSAGE((replays || is_refused), result.output, result.errors);
}

}  // namespace
}  // namespace lockstep::testing
