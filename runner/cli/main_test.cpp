// What all commands share: usage errors, --json, --course, `list` and completion.
#include <doctest/doctest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "course/course.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "testing/program.hpp"

namespace lockstep {
namespace {

using testing::run_lockstep;

std::string refusal(const std::vector<std::string>& arguments) {
    const ProcessResult result = run_lockstep(arguments);
    CHECK(result.exit_code == 2);
    CHECK(result.output.empty());
    return result.errors;
}

std::string completions(const std::string& line) {
    ProcessRequest request = testing::lockstep_request({"__complete"});
    request.environment["LOCKSTEP_WORDS"] = "\t" + replace_all(line, " ", "\t");
    return run_process(request).output;
}

TEST_CASE("--version and --help succeed") {
    CHECK(run_lockstep({"--version"}).output == "lockstep " + lockstep_version() + "\n");
    CHECK(contains(run_lockstep({"run", "--help"}).output, "--source"));
    CHECK_FALSE(contains(run_lockstep({"--help"}).output, "__complete"));
}

TEST_CASE("wrong usage exits 2 and says what was probably meant") {
    CHECK(contains(refusal({"lsit"}), "did you mean \"list\"?"));
    CHECK(contains(refusal({"run", "x", "--sorce"}), "did you mean \"--source\"?"));
    CHECK(contains(refusal({"run"}), "EXAMPLE is required"));
    CHECK(contains(refusal({"list", "more"}), "unexpected argument \"more\""));
    CHECK(contains(refusal({"run", "x", "--toolchain", "tcc"}), "not one of auto, mingw"));
    CHECK(contains(refusal({"run", "x", "--timeout", "soon"}),
                   "--timeout: \"soon\" is not a number"));
    CHECK(contains(refusal({"run", "win32-thread"}), "did you mean \"win32-threads\"?"));
    CHECK(contains(refusal({"run", "\x1b[2J"}), "\\x1b[2J"));
}

TEST_CASE("under --json an error is one object") {
    const ProcessResult result = run_lockstep({"list", "--unknown", "--json"});
    CHECK(result.exit_code == 2);
    const Json report = parse_json(result.output);
    CHECK(report.at("format").get<int>() == 1);
    CHECK(report.at("verdict").get<std::string>() == "error");
    CHECK(contains(report.at("message").get<std::string>(), "--unknown"));
}

TEST_CASE("list shows the whole course from any folder") {
    const TemporaryFolder elsewhere;
    const std::string text = run_lockstep({"list"}, elsewhere.path()).output;
    const Course course = Course::bundled();
    for (const std::string& id : course.exercise_ids()) CHECK(contains(text, id));
    for (const Example& example : course.examples()) CHECK(contains(text, example.id));

    const Json listing = parse_json(run_lockstep({"--json", "list"}).output);
    CHECK(listing.at("modules").size() == course.modules().size());
}

TEST_CASE("--course lists an instructor's exercises, which need no module") {
    const TemporaryFolder course;
    write_file(
        course.path() / "exercises/essay/exercise.toml",
        "format = 1\ntitle = 'Ours'\nkind = 'prose'\ndifficulty = 'easy'\nfile = 'essay.md'");
    const std::string text = run_lockstep({"list", "--course", course.path().u8string()}).output;
    CHECK(contains(text, "essay  Ours (easy)"));
    CHECK_FALSE(contains(text, "win32-threads"));
}

TEST_CASE("completion knows commands, options, their values and the course") {
    CHECK(completions("lis") == "list\n");
    CHECK(completions("run --sou") == "--source\n");
    CHECK(completions("run --toolchain ms") == "msvc\n");
    CHECK(completions("--json run --toolchain auto win32-thr") == "win32-threads\n");
    CHECK(completions("run win32-threads ").empty());
    CHECK(completions("__").empty());
}

}  // namespace
}  // namespace lockstep
