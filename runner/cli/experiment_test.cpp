// `run FILE` and `copy`.
#include <doctest/doctest.h>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"
#include "testing/program.hpp"

namespace lockstep {
namespace {

struct Desk {
    ProcessResult run(const std::vector<std::string>& arguments) const {
        return testing::run_lockstep(arguments, folder.path());
    }

    void write_program(const std::string& name, const std::string& body) const {
        write_file(folder.path() / name, "#include <stdio.h>\nint main(void) { " + body + " }\n");
    }

    TemporaryFolder folder;
};

TEST_CASE("a learner's own file runs alone, or beside another") {
    const Desk desk;
    desk.write_program("my one.c", R"(puts("result: 1\033[2J");)");
    desk.write_program("two.cpp", R"(puts("result: 2"); return 4;)");
    const ProcessResult alone = desk.run({"run", "my one.c"});
    CHECK(alone.exit_code == 0);
    CHECK(contains(alone.output, "result: 1\\x1b[2J"));
    CHECK(contains(desk.run({"run", "two.cpp"}).output, "It exited with status 4."));

    const ProcessResult both = desk.run({"run", "my one.c", "two.cpp", "--json"});
    CHECK(both.exit_code == 1);
    CHECK(contains(both.output, "\"exit_code\": 4"));
    CHECK(desk.run({"run", "my one.c", "./my one.c"}).exit_code == 0);
    CHECK(contains(desk.run({"run", "absent.c"}).errors, "there is no file absent.c"));
    CHECK(contains(desk.run({"run", "win32-threads", "two.cpp"}).errors, "./win32-threads"));
}

TEST_CASE("a file that includes windows.h runs as Win32") {
    const Desk desk;
    write_file(desk.folder.path() / "w.c",
               "#include <stdio.h>\n#include <windows.h>\nint main(void) { printf(\"%d!\", "
               "(int)WaitForSingleObject(GetCurrentThread(), 0)); }\n");
    const ProcessResult result = desk.run({"run", "w.c"});
    CHECK(contains(result.output, "Win32: w.c"));
    CHECK(contains(result.output, "258!"));
}

TEST_CASE("copy brings an example and its twin, and never overwrites") {
    const Desk desk;
    REQUIRE(desk.run({"copy", "win32-threads"}).succeeded());
    const auto folder = desk.folder.path() / "playground/win32-threads";
    const std::vector<std::filesystem::path> files = list_folder(folder);
    REQUIRE(files.size() >= 2);
    write_file(files[0], "mine");
    std::filesystem::remove(files[1]);
    CHECK(contains(desk.run({"copy", "win32-threads"}).output, "Kept your"));
    CHECK(read_file(files[0]) == "mine");
    CHECK(read_text_file(files[1]) ==
          read_text_file(testing::source_dir() / "code" / files[1].filename()));
}

TEST_CASE("copy knows a bug program by its path, its file's name or the rest of that") {
    for (const char* name : {"code/bugs/m05_if_for_while.c", "m05_if_for_while", "if-for-while"}) {
        const Desk desk;
        CHECK(desk.run({"copy", name}).succeeded());
        CHECK(is_file(desk.folder.path() / "playground/m05_if_for_while/m05_if_for_while.c"));
    }
    CHECK(contains(Desk().run({"copy", "win32-thread"}).errors, "did you mean"));
    CHECK(Desk().run({"copy", "../LICENSE"}).exit_code == 2);
}

}  // namespace
}  // namespace lockstep
