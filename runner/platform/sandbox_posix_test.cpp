#include <doctest/doctest.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <optional>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "platform/sandbox.hpp"
#include "platform/system.hpp"

namespace lockstep {
namespace {

struct Cell {
    TemporaryFolder top;
    fs::path given = top.path() / "given";
    fs::path scratch = top.path() / "scratch";

    Cell() {
        write_file(given / "header.h", "given");
        write_file(top.path() / "solution.c", "secret");
        make_folder(scratch);
    }

    [[nodiscard]] ProcessResult run(const Sandbox& sandbox, const std::string& script,
                                    const std::string& shell = "/bin/sh") const {
        ProcessRequest request;
        request.arguments = sandbox.wrap({shell, "-c", script}, {given}, scratch);
        return run_process(request);
    }
};

TEST_CASE("a sandboxed command reads what it is given, and writes only its scratch folder") {
    const Cell cell;
    const Sandbox sandbox;
    CHECK(cell.run(sandbox, "cat ../given/header.h > copy").succeeded());
    CHECK(read_file(cell.scratch / "copy") == "given");
    CHECK_FALSE(cell.run(sandbox, "cat ../solution.c").succeeded());
    CHECK_FALSE(cell.run(sandbox, "echo changed > ../given/header.h").succeeded());
    (void)cell.run(sandbox, "echo stray > ../stray");
    CHECK_FALSE(fs::exists(cell.top.path() / "stray"));
    CHECK_FALSE(
        cell.run(sandbox, "test -e /home || test -e /root || test -e /usr/share").succeeded());
}

TEST_CASE("a sandboxed command has namespaces of its own") {
    const Cell cell;
    const Sandbox sandbox;
    for (const std::string space :
         {"/proc/self/ns/net", "/proc/self/ns/pid", "/proc/self/ns/ipc"}) {
        const ProcessResult inside = cell.run(sandbox, "readlink " + space);
        REQUIRE(inside.succeeded());
        CHECK(trim(inside.output) != fs::read_symlink(space).string());
    }
}

TEST_CASE("sandboxed commands leave no zombies for another process to reap") {
    const Cell cell;
    const Sandbox sandbox;
    int adopts_orphans = 0;
    prctl(PR_GET_CHILD_SUBREAPER, &adopts_orphans);
    REQUIRE(adopts_orphans == 1);
    const auto reap_zombies = [] {
        int count = 0;
        while (waitpid(-1, nullptr, WNOHANG) > 0) ++count;
        return count;
    };
    reap_zombies();
    constexpr int commands = 30;
    for (int count = 0; count < commands; ++count) REQUIRE(cell.run(sandbox, ":").succeeded());
    CHECK(reap_zombies() < commands / 3);  // The last few may have died since.
}

TEST_CASE("a tool brings its prefix along, without the hidden folders in it") {
    const Cell cell;
    const fs::path prefix = cell.top.path() / "prefix";
    write_file(prefix / "lib/support", "support");
    write_file(prefix / "lib/course/solution.c", "secret");
    make_folder(prefix / "bin");
    fs::create_symlink("/bin/sh", prefix / "bin/sh");
    const Sandbox sandbox({prefix / "lib/course"});
    const std::string script = "cat ../prefix/lib/support ../prefix/lib/course/solution.c";
    CHECK(cell.run(sandbox, script, prefix / "bin/sh").output == "support");
}

TEST_CASE("without bubblewrap there is no sandbox, and the error says why") {
    const std::optional<std::string> path = environment_variable("PATH");
    set_environment_variable("PATH", "/nonexistent");
    CHECK_THROWS_WITH(Sandbox{}, "bubblewrap (bwrap) is not installed");
    set_environment_variable("PATH", path);
}

}  // namespace
}  // namespace lockstep
