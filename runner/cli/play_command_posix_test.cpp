#include "base/json.hpp"
#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

using Words = std::vector<std::string>;

Json played(Words arguments) {
    arguments.insert(arguments.begin(), "play");
    arguments.emplace_back("--json");
    const ProcessResult result = run_lockstep(arguments);
    REQUIRE_MESSAGE(result.succeeded(), result.errors);
    return parse_json(result.output);
}

std::string state_of(const Json& position, const std::string& name) {
    for (const Json& object : position.at("objects")) {
        if (object.at("name") == name) return object.at("state").get<std::string>();
    }
    return "not listed";
}

std::string moves_of(const Json& position) {
    std::string moves;
    for (const Json& move : position.at("moves")) moves += move.at("move").get<std::string>() + " ";
    return moves;
}

TEST_CASE("a puzzle shows its threads, variables and moves, and can be won") {
    const Json start = played({"stolen-job"});
    CHECK(start.at("threads").at(1).at("name") == "consumer");
    CHECK(start.at("threads").at(1).at("line") == 11);
    CHECK(state_of(start, "jobs") == "0");
    CHECK(state_of(start, "queue_lock") == "free");
    CHECK(start.at("ending").is_null());

    CHECK(moves_of(played({"stolen-job", "--moves", "1,1"})) == "1s 2 ");
    const Json end = played({"stolen-job", "--moves", "1,1,1s"});
    CHECK(end.at("ending").at("kind") == "assertion");
    CHECK(end.at("ending").at("won") == true);
    CHECK(end.at("moves").empty());
}

TEST_CASE("a move that cannot be made is refused, with those that can") {
    CHECK(contains(complaint_of({"play", "stolen-job", "--moves", "1,2,2"}),
                   "move 3, \"2\", cannot be made: the legal moves there are 1"));
    CHECK(contains(complaint_of({"play", "stolen-job", "--moves", "1.7"}), "cannot be made"));
    CHECK(contains(complaint_of({"play", "stolen-job", "--moves", "1,1,1,1"}), "has ended"));
    for (const char* moves : {"one", "1,,2", "1,-1", "1,b", "1.", "99999999999"}) {
        CHECK(contains(complaint_of({"play", "stolen-job", "--moves", moves}), "is not a move"));
    }
    CHECK(contains(complaint_of({"play", "stolen-jobs"}), "did you mean"));
}

TEST_CASE("any file can be played, timeouts included") {
    const TemporaryFolder folder;
    const std::string file = (folder.path() / "my wait.c").u8string();
    write_file(file, R"(#include <stdio.h>
        #include <windows.h>
        static HANDLE done;
        static DWORD WINAPI work(void* unused) { return SetEvent(done); }
        int main(void) {
            done = CreateEvent(NULL, TRUE, FALSE, NULL);
            CreateThread(NULL, 0, work, NULL, 0, NULL);
            printf("%lu", WaitForSingleObject(done, 100));
        })");
    CHECK(moves_of(played({file})) == "0t 1 ");
    const Json timed_out = played({file, "--moves", "0t"});
    CHECK(timed_out.at("history").front().at("result") == "WAIT_TIMEOUT");
    CHECK(timed_out.at("history").back().at("action") == "prints \"258\"");
    CHECK(contains(complaint_of({"play", file, "--show"}), "no failing schedule"));
}

TEST_CASE("the moves that --show gives do fail, for a program and for an exercise") {
    const std::string starter = (source_dir() / "exercises/hit-counter/hit_counter.c").u8string();
    for (const Words& target :
         {Words{"last-seat"}, Words{"two-sets-one-wake"}, Words{"cancel-too-soon"},
          Words{"hit-counter", "--submission", starter}}) {
        Words words = target;
        words.emplace_back("--show");
        const Json shown = played(words);
        CHECK(shown.at("ending").at("kind") != "finished");
        words.back() = "--moves";
        words.push_back(shown.at("played").get<std::string>());
        CHECK(played(words).at("ending") == shown.at("ending"));
    }
}

TEST_CASE("the thread that stands for the kernel is idle while a read is pending") {
    const Json kernel = played({"cancel-too-soon", "--moves", "1,1"}).at("threads").at(2);
    CHECK(kernel.at("name") == "I/O");
    CHECK(kernel.at("waits") == "has nothing to do");
}

TEST_CASE("a pipe says that a read is pending") {
    const std::string end = "the server end of quiet";
    CHECK(state_of(played({"cancel-too-soon", "--moves", "1"}), end) == "idle");
    CHECK(state_of(played({"cancel-too-soon", "--moves", "1,1"}), end) == "a read is pending");
}

TEST_CASE("an object is listed once, whichever line uses it first") {
    const std::string starter = (source_dir() / "exercises/crew-shutdown/crew.c").u8string();
    const Json end = played({"crew-shutdown", "--submission", starter, "--show"});
    CHECK(state_of(end, "c->lock") == "free");
    CHECK(state_of(end, "c->changed") == "0 asleep");
    CHECK_FALSE(contains(end.at("objects").dump(), "#"));
}

TEST_CASE("objects in arrays have their subscripts, and a mutex has its owner") {
    const TemporaryFolder folder;
    const std::string file = (folder.path() / "forks.c").u8string();
    write_file(file, R"(#include <windows.h>
        static HANDLE forks[2], done;
        static struct { int uses; SRWLOCK lock; } seats[2];
        static DWORD WINAPI dine(void* seat) {
            const size_t i = (size_t)seat;
            WaitForSingleObject(forks[i], INFINITE);
            AcquireSRWLockExclusive(&seats[i].lock);
            ReleaseSRWLockExclusive(&seats[i].lock);
            return ReleaseMutex(forks[i]);
        }
        int main(void) {
            done = CreateEvent(NULL, TRUE, FALSE, NULL);
            for (int i = 0; i < 2; ++i) forks[i] = CreateMutex(NULL, FALSE, NULL);
            HANDLE diner = CreateThread(NULL, 0, dine, (void*)1, 0, NULL);
            dine(0);
            WaitForSingleObject(diner, INFINITE);
            CloseHandle(done);
            done = NULL;
        })");
    const Json position = played({file, "--moves", "1,1"});
    CHECK(state_of(position, "forks[0]") == "free");
    CHECK(state_of(position, "forks[1]") == "owned by dine");
    CHECK(state_of(position, "seats[1].lock") == "held by dine");
    CHECK(state_of(position, "done") == "clear");
    CHECK_FALSE(contains(position.at("objects").dump(), "#"));
}

TEST_CASE("an attempt that passes is played on a scenario with several threads") {
    const std::string solution = (source_dir() / "solutions/hit-counter/hit_counter.c").u8string();
    CHECK(played({"hit-counter", "--submission", solution}).at("threads").size() >= 3);
}

}  // namespace
}  // namespace lockstep::testing
