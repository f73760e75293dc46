
#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

/// Two threads each add one to `count`, with ADD from a header.
constexpr const char* counter_program = R"(#include <windows.h>
#include <assert.h>
#include "add.h"
static DWORD WINAPI adder(void* unused) { ADD; return 0; }
int main(void) {
    HANDLE thread = CreateThread(NULL, 0, adder, NULL, 0, NULL);
    adder(NULL);
    WaitForSingleObject(thread, INFINITE);
    assert(count == EXPECTED);
    CloseHandle(thread);
}
)";

void check_replay(const std::string& file, const Finding& finding) {
    const Report again = report_of({"explore", file, "--replay", finding.replay});
    REQUIRE(again.findings.size() == 1);
    Report original = again;
    original.findings = {finding};
    CHECK(timeless_json(again) == timeless_json(original));
}

TEST_CASE("each labelled bug is found at a line of its own and replays, and each fix passes") {
    const auto rows = labels_in("programs");
    REQUIRE(rows.size() == 8);
    for (const auto& row : rows) {
        CAPTURE(row[0]);
        const std::vector<fs::path> files = list_folder(cli_fixture("programs") / row[0]);
        const Report bug = report_of({"explore", files.at(0).u8string()});
        REQUIRE(bug.verdict == Verdict::fail);
        const Finding& finding = bug.findings.at(0);
        CHECK(contains(row[1], to_string(finding.kind)));
        CHECK(finding.place.file == files[0].filename().u8string());
        CHECK(finding.place.line > 0);
        check_replay(files[0].u8string(), finding);
        CHECK(report_of({"explore", files.at(1).u8string()}).verdict == Verdict::pass);
    }
}

TEST_CASE("the capstone's programs explore as its task says") {
    const fs::path task = source_dir() / "exercises/port-a-server";
    const auto verdict_of = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"explore", "--schedules", "5000"});
        return report_of(arguments, task).verdict;
    };
    CHECK(verdict_of({"old_main.c", "old_server.c"}) == Verdict::pass);
    CHECK(verdict_of({"main.cpp"}) == Verdict::fail);

    const TemporaryFolder solved;
    for (const char* name : {"main.cpp", "host.hpp"})
        fs::copy_file(task / name, solved.path() / name);
    fs::copy_file(source_dir() / "solutions/port-a-server/server.hpp",
                  solved.path() / "server.hpp");
    CHECK(verdict_of({(solved.path() / "main.cpp").u8string()}) == Verdict::pass);
}

TEST_CASE("a report names the threads, the object and the pattern") {
    const TemporaryFolder folder;
    const fs::path page = folder.path() / "page.html";
    const std::string file = cli_fixture("programs/job-queue/bug.c").u8string();
    const ProcessResult result = run_lockstep({"explore", file, "--html", page.u8string()});
    CHECK(result.exit_code == 1);
    for (const char* part :
         {"deadlock at bug.c:22", "worker", "job_ready", "Absorbed set:", "--replay"}) {
        CHECK_MESSAGE(contains(result.output, part), result.output);
    }
    CHECK(split_lines(result.output).size() <= 40);
    CHECK(contains(read_file(page), "static int next_job(void)"));
}

TEST_CASE("a token carries the flags, works from any folder, and refuses changed source") {
    const TemporaryFolder folder;
    const std::string file = (folder.path() / "src/count.c").u8string();
    write_file(file, counter_program);
    write_file(folder.path() / "inc/add.h", "static int count;\n#define ADD count++\n");
    std::vector<std::string> command = {"explore", "src/count.c", "-I", "inc", "-DEXPECTED=2"};
    CHECK(report_of(command, folder.path()).findings.at(0).kind == FindingKind::data_race);

    command.insert(command.end(), {"--races", "schedule"});
    const Finding lost = report_of(command, folder.path()).findings.at(0);
    CHECK(lost.kind == FindingKind::assertion);
    CHECK(lost.place.line == 9);
    check_replay(file, lost);

    write_file(folder.path() / "inc/add.h", "static int count;\n#define ADD count += 1\n");
    CHECK(contains(complaint_of({"explore", file, "--replay", lost.replay}), "has changed"));
}

TEST_CASE("volatile orders memory by default only with windows.h") {
    const TemporaryFolder folder;
    write_file(folder.path() / "count.c", counter_program);
    write_file(folder.path() / "add.h", "static volatile long count;\n#define ADD count = 1\n");
    std::vector<std::string> command = {"explore", "count.c", "-D", "EXPECTED=1"};
    CHECK(report_of(command, folder.path()).verdict == Verdict::pass);
    command.insert(command.end(), {"--volatile", "iso"});
    CHECK(report_of(command, folder.path()).findings.at(0).kind == FindingKind::data_race);
}

TEST_CASE("a stored report is not used once an included file has changed") {
    const TemporaryFolder folder;
    const std::string file = (folder.path() / "count.c").u8string();
    write_file(file, counter_program);
    write_file(folder.path() / "add.h",
               "static long count;\n#define ADD InterlockedIncrement(&count)\n");
    CHECK(run_lockstep({"explore", file, "-DEXPECTED=2"}).exit_code == 0);
    CHECK(run_lockstep({"explore", file, "-DEXPECTED=3"}).exit_code == 1);
    write_file(folder.path() / "add.h", "static long count;\n#define ADD count++\n");
    CHECK(run_lockstep({"explore", file, "-DEXPECTED=2"}).exit_code == 1);
}

TEST_CASE("a long random search gives the same report on any number of cores") {
    // It fails only if the two threads take strict turns throughout.
    constexpr const char* unlucky_program = R"(#include <windows.h>
#include <assert.h>
static volatile LONG turn;
static DWORD WINAPI take_turns(void* self) {
    for (int round = 0; round < ROUNDS; ++round) {
        if (InterlockedExchange(&turn, 2 * round + (self != NULL) + 1) != 2 * round + (self != NULL))
            return 0;
    }
    return 1;
}
int main(void) {
    HANDLE thread = CreateThread(NULL, 0, take_turns, &thread, 0, NULL);
    DWORD mine = take_turns(NULL), theirs = 0;
    WaitForSingleObject(thread, INFINITE);
    GetExitCodeThread(thread, &theirs);
    assert(!mine || !theirs);
})";
    const TemporaryFolder folder;
    write_file(folder.path() / "turns.c", unlucky_program);
    const auto explore = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"explore", "turns.c", "--strategy", "random", "-j", "1"});
        Report alone = report_of(flags, folder.path());
        flags[5] = "5";
        CHECK(timeless_json(report_of(flags, folder.path())) == timeless_json(alone));
        return alone;
    };

    const Report late = explore({"-D", "ROUNDS=8"});
    CHECK(late.verdict == Verdict::fail);
    CHECK(late.schedules > 25'000);
    CHECK(late.warnings.empty());
    const Report just_short =
        explore({"-D", "ROUNDS=8", "--schedules", std::to_string(late.schedules - 1)});
    CHECK(just_short.verdict == Verdict::pass);
    CHECK(just_short.schedules == late.schedules - 1);
    CHECK(just_short.warnings.size() == 1);  // The thread's handle is never closed.
    CHECK(explore({"-D", "ROUNDS=40"}).schedules == 200'000);
}

TEST_CASE("--debug stops gdb at the user's failing line") {
    REQUIRE_MESSAGE(find_program("gdb"), "./bootstrap test installs gdb");
    const std::string file = cli_fixture("programs/ping-counter/bug.c").u8string();
    const Finding finding = report_of({"explore", file}).findings.at(0);
    ProcessRequest request =
        lockstep_request({"explore", file, "--replay", finding.replay, "--debug"});
    request.input = "quit\n";
    const std::string output = run_process(request).output;
    const std::string session = output.substr(0, output.find("(gdb)"));
    CHECK_MESSAGE(contains(session, "at bug.c:" + std::to_string(finding.place.line)), output);
    CHECK(contains(session, finding.place.source));
}

TEST_CASE("wrong usage of explore names its cause") {
    const std::string bug = cli_fixture("programs/job-queue/bug.c").u8string();
    const std::string library = cli_fixture("submissions/event-queue/a/event_queue.c").u8string();
    CHECK(contains(complaint_of({"explore", "nowhere.c"}), "no file nowhere.c"));
    CHECK(contains(complaint_of({"explore", library}), "has no main"));
    CHECK(contains(complaint_of({"explore", bug, "--schedules", "0"}), "at least 1"));
    CHECK(contains(complaint_of({"explore", bug, "--replay", "nonsense"}), "damaged"));
}

}  // namespace
}  // namespace lockstep::testing
