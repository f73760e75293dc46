#include <doctest/doctest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "testing/program.hpp"
#include "text/layout.hpp"

namespace lockstep {
namespace {

/// A course with one example, "pair", whose sides are these bodies of main.
class PairCourse {
public:
    PairCourse(const std::string& win32, const std::string& twin) {
        write_file(root_ / "modules/01-one/module.toml", R"(format = 1
            id = "01"
            title = "One"
            example = [{ id = "pair", title = "A pair", win32 = "code/w.c", twin = "code/t.cpp" }])");
        write_file(root_ / "code/w.c",
                   "\xEF\xBB\xBF#include <stdio.h>\r\n#include <windows.h>\r\n// part: main\r\nint "
                   "main(void) { " +
                       win32 + " }");
        write_file(root_ / "code/t.cpp",
                   "#include \"t.hpp\"\n// part: main\nint main() { " + twin + " }");
        write_file(root_ / "code/t.hpp", "#include <stdio.h>\n");
    }

    ProcessRequest request(std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"run", "pair", "--course", root_.u8string()});
        return testing::lockstep_request(flags);
    }

    ProcessResult run(std::vector<std::string> flags = {}) const {
        return run_process(request(std::move(flags)));
    }

    const std::filesystem::path& root() const { return root_; }

private:
    TemporaryFolder folder_;
    std::filesystem::path root_ = folder_.path() / "my course";
};

const std::string prints_one = R"(puts("result: 1");)";

Json side(const ProcessResult& result, int index) {
    return parse_json(result.output).at("sides").at(index);
}

bool has_line(const std::string& text, std::string_view start, std::string_view end) {
    for (const std::string_view line : split_lines(text)) {
        if (starts_with(line, start) && ends_with(line, end)) return true;
    }
    return false;
}

TEST_CASE("the first example loses its wake, for real, and agrees with its twin") {
    const ProcessResult result = testing::run_lockstep({"run", "win32-threads", "--json"});
    REQUIRE_MESSAGE(result.succeeded(), result.errors, result.output);
    CHECK(parse_json(result.output).at("agree").get<bool>());
    CHECK(side(result, 0).at("backend").get<std::string>() == (on_windows ? "windows" : "wine"));
    CHECK(side(result, 1).at("backend").get<std::string>() == "native");
    CHECK(
        contains(side(result, 0).at("output").get<std::string>(), "result: one bit woke 1 of 2\n"));
    CHECK(
        contains(side(result, 0).at("output").get<std::string>(), "result: a count woke 2 of 2\n"));
}

TEST_CASE("only result lines decide, and the others are marked") {
    const PairCourse course(R"(puts("left \033[2J");)" + prints_one,
                            R"(puts("right");)" + prints_one);
    ProcessRequest request = course.request();
    const ProcessResult wide = run_process(request);
    CHECK(wide.succeeded());
    CHECK(has_line(wide.output, "left \\x1b[2J", " ~ right"));
    CHECK(has_line(wide.output, "result: 1", " │ result: 1"));

    request.environment["COLUMNS"] = "40";
    const std::string narrow = run_process(request).output;
    CHECK(contains(narrow, "~ right\n│ result: 1\n"));
    for (const std::string_view line : split_lines(narrow)) CHECK(display_width(line) <= 40);
}

TEST_CASE("sides disagree") {
    SUBCASE("when a result differs, even by a change to a header") {
        const PairCourse course(prints_one, prints_one);
        CHECK(course.run().succeeded());
        write_file(course.root() / "code/t.hpp",
                   "#include <stdio.h>\n#define puts(x) puts(x \"0\")\n");
        const ProcessResult result = course.run();
        CHECK(result.exit_code == 1);
        CHECK(has_line(result.output, "result: 1", " ≠ result: 10"));
    }
    SUBCASE("when one fails") {
        const ProcessResult result =
            PairCourse(prints_one + "return 3;", prints_one).run({"--json"});
        CHECK(result.exit_code == 1);
        CHECK(side(result, 0).at("exit_code").get<int>() == 3);
    }
    SUBCASE("when one does not compile") {
        const ProcessResult result = PairCourse(prints_one, "nonsense;").run();
        CHECK(result.exit_code == 1);
        CHECK(contains(result.output, "The C++17 side did not compile."));
    }
    SUBCASE("when one never ends") {
        const ProcessResult result =
            PairCourse("Sleep(INFINITE);", prints_one).run({"--timeout", "1"});
        CHECK(contains(result.output, "The Win32 side ran out of time."));
    }
}

TEST_CASE("--source sets parts of one name level") {
    const ProcessResult result = PairCourse("", "").run({"--source"});
    CHECK(result.succeeded());
    CHECK(has_line(result.output, "   4 int main(void)", "│    3 int main() {  }"));
    CHECK(contains(result.output, "t.hpp"));
}

#ifndef _WIN32
TEST_CASE("without MinGW or Wine, the Win32 side runs on the model and says so") {
    const PairCourse course(
        R"(printf("result: %d\n", (int)WaitForSingleObject(GetCurrentThread(), 0));)",
        R"(puts("result: 258");)");
    const TemporaryFolder tools;
    for (const char* name : {"gcc", "g++", "as", "ld", "nm", "addr2line"}) {
        std::filesystem::create_symlink(find_program(name).value(), tools.path() / name);
    }
    ProcessRequest request = course.request({"--json"});
    request.environment["PATH"] = tools.path().u8string();
    const ProcessResult result = run_process(request);
    REQUIRE_MESSAGE(result.succeeded(), result.errors, result.output);
    CHECK(side(result, 0).at("backend").get<std::string>() == "model");
    CHECK(contains(parse_json(result.output).at("note").get<std::string>(),
                   "MinGW-w64 is not installed"));

    request.arguments.insert(request.arguments.end(), {"--toolchain", "mingw"});
    CHECK(run_process(request).exit_code == 2);
}
#endif

}  // namespace
}  // namespace lockstep
