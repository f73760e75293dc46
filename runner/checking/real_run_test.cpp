#include "checking/real_run.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"
#include "course/course.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

RealRun run_meet(const std::string& source) {
    const Course course(testing::source_dir() / "runner/checking/fixtures");
    const TemporaryFolder folder;
    write_file(folder.path() / "meet.c", "#include <windows.h>\n" + source);
    return run_for_real(course.exercise("meet"), folder.path());
}

TEST_CASE("scenarios run on real threads, and those that cannot are counted") {
    // Each caller waits for the other, so this ends only if both are inside at once.
    const RealRun run = run_meet(
        "static volatile LONG count;\n"
        "int meet(void) { LONG own = InterlockedIncrement(&count); while (count < 2) Sleep(1); "
        "return own; }\n");
    REQUIRE(run.scenarios.size() == 4);
    CHECK(run.scenarios[0].status == RealStatus::passed);
    CHECK(run.scenarios[1].status == RealStatus::partly);
    CHECK(run.scenarios[2].status == RealStatus::left_out);
    CHECK(run.scenarios[2].reason == "needs an injected fault");
    CHECK(run.scenarios[3].status == RealStatus::left_out);
    CHECK_FALSE(run.failed());
}

TEST_CASE("a broken clause, a crash and a build error each fail a real run") {
    const RealRun wrong = run_meet("int meet(void) { return 1; }\n");
    CHECK(wrong.failed());
    CHECK(wrong.scenarios.at(0).reason == "the sum is 2, which breaks \"Callers are numbered.\"");
    const RealRun crash = run_meet("int* volatile nowhere;\nint meet(void) { return *nowhere; }\n");
    CHECK(crash.scenarios.at(0).reason == "it crashed with exception 0xc0000005");
    CHECK(contains(run_meet("#include <sys/epoll.h>\n").compile_error, "epoll.h"));
}

}  // namespace
}  // namespace lockstep
