#include <doctest/doctest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "testing/folders.hpp"
#include "testing/program.hpp"

namespace lockstep {
namespace {

ProcessResult audit_spooler(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"audit", "exercises/server-inventory/server"});
    return testing::run_lockstep(arguments, testing::source_dir());
}

TEST_CASE("audit --json gives the primitives, the hazards and the best conversion") {
    const ProcessResult result = audit_spooler({"--json"});
    REQUIRE(result.exit_code == 0);
    const Json report = parse_json(result.output);
    CHECK(report["format"] == 1);
    REQUIRE(report["primitives"].size() == 9);
    const Json& lock = report["primitives"].front();
    CHECK(lock["type"] == "CRITICAL_SECTION");
    CHECK(lock["name"] == "g_accountLock");
    CHECK(lock["file"] == "accounts.c");
    CHECK(lock["line"] == 6);
    CHECK(lock["changes_behaviour"] == "yes");
    CHECK(
        starts_with(lock["equivalent"].get<std::string>(), "std::mutex, or std::recursive_mutex"));
    CHECK(report["hazards"].size() == 3);
    CHECK(report["conversions"].at(0)["name"] == "g_hJobReady");
    CHECK(audit_spooler({"--format", "json"}).output == result.output);
}

TEST_CASE("audit's other formats carry the same findings") {
    CHECK(contains(audit_spooler({}).output, "ChargeAccount -> WarnIfLow -> GetBalance"));
    CHECK(contains(audit_spooler({"--all"}).output, "used at main.c:43; queue.c:46"));
    CHECK(contains(audit_spooler({"--format", "markdown"}).output,
                   "| `g_configLock` | SRWLOCK | `std::shared_mutex` | no | config.c:3 |"));
    CHECK(split_lines(audit_spooler({"--format", "csv"}).output).size() == 1 + 9 + 3);

    const Json log = parse_json(audit_spooler({"--format", "sarif"}).output);
    const Json& first = log["runs"].at(0)["results"].at(0);
    CHECK(first["ruleId"] == "volatile-flag");
    CHECK(first["locations"].at(0)["physicalLocation"]["artifactLocation"]["uri"] ==
          "exercises/server-inventory/server/main.c");
}

TEST_CASE("audit fails only when asked to, or when it cannot run") {
    CHECK(audit_spooler({"--fail-on-hazard"}).exit_code == 1);
    CHECK(audit_spooler({"--fail-on-hazard", "--exclude", "main.c", "--exclude", "queue.c"})
              .exit_code == 0);
    CHECK(audit_spooler({"--json", "--format", "csv"}).exit_code == 2);
    const ProcessResult absent = testing::run_lockstep({"audit", "no-such-folder"});
    CHECK(absent.exit_code == 2);
    CHECK(contains(absent.errors, "cannot audit no-such-folder"));
}

TEST_CASE("a file's name stays text in each of audit's formats") {
    const TemporaryFolder folder;
    const std::string name = on_windows ? "=[a](b).c" : "=[a](b)|<i>\x1b[2J.c";
    write_file(folder.path() / name, "void f() { TerminateThread(t, 0); }");
    const auto report = [&](const char* format) {
        return testing::run_lockstep({"audit", folder.path().u8string(), "--format", format})
            .output;
    };
    CHECK(contains(report("table"), "=[a](b)"));
    CHECK(!contains(report("table"), "\x1b"));
    CHECK(contains(report("markdown"), "=\\[a\\](b)"));
    CHECK(!contains(report("markdown"), "<i>"));
    CHECK(contains(report("csv"), "'=[a]"));
    CHECK(contains(report("sarif"), "%3D%5Ba%5D"));
}

}  // namespace
}  // namespace lockstep
