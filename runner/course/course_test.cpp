#include "course/course.hpp"

#include <doctest/doctest.h>

#include "course/toml.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "testing/errors.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

using testing::fails_with;

const std::string module_head = "format = 1\nid = \"05\"\ntitle = \"Waiting\"\n";
const std::string exercise_head =
    "format = 1\ntitle = \"A queue\"\ndifficulty = \"easy\"\nfile = \"q.c\"\n";
const std::string graded = exercise_head + "kind = \"fix\"\nfunctions = [\"push\"]\n";

struct ScratchCourse {
    TemporaryFolder folder;

    Course course() const { return Course(folder.path()); }
    void module(const std::string& text, const std::string& name = "05-waiting") const {
        write_file(folder.path() / "modules" / name / "module.toml", text);
    }
    void exercise(const std::string& id, const std::string& text) const {
        write_file(folder.path() / "exercises" / id / "exercise.toml", text);
    }
    bool refuses_module(const std::string& text, std::string_view message) const {
        module(text);
        return fails_with(message, [&] { course().exercises(); });
    }
    bool refuses_exercise(const std::string& text, std::string_view message) const {
        exercise("queue", text);
        return fails_with(message, [&] { course().exercise("queue"); });
    }
};

TEST_CASE_FIXTURE(ScratchCourse, "a module's examples, questions and puzzles are read") {
    module(module_head + R"(
        minutes = 40
        example = [{ id = "queue", title = "T", win32 = "code/a.c", twin = "code/b.cpp" }]
        puzzle = [{ id = "p", title = "T", program = "code/p.c", goal = "G", finding = "deadlock" }]
        question = [
          { kind = "choice", text = "?", options = [{ text = "A" }, { text = "B", correct = true }] },
          { kind = "can-print", text = "?", program = "code/q.c", output = "0 0", answer = true },
          { kind = "open", text = "?", answer = "Because." },
        ])");
    for (const char* name : {"05", "5", "05-waiting", "waiting"})
        CHECK(course().module(name).minutes == 40);
    const Module waiting = course().module("05");
    REQUIRE(waiting.questions.size() == 3);
    CHECK(waiting.questions[0].options.at(1).correct);
    CHECK(waiting.questions[1].can_print);
    CHECK(waiting.questions[2].answer == "Because.");
    CHECK(waiting.puzzles.at(0).finding == "deadlock");
    CHECK(course().relative(course().example("queue").twin) == "code/b.cpp");
    CHECK(fails_with("did you mean \"queue\"?", [&] { course().example("qeue"); }));
}

TEST_CASE_FIXTURE(ScratchCourse, "exercises come in teaching order, and need no module") {
    for (const char* id : {"alone", "second", "third"}) exercise(id, graded);
    CHECK(course().exercises().size() == 3);
    module(module_head + R"(exercises = ["third", "second"])");
    std::string order;
    for (const Exercise& one : course().exercises()) order += one.id + " ";
    CHECK(order == "third second alone ");
    CHECK(course().module_of("second").has_value());
    CHECK_FALSE(course().module_of("alone").has_value());
    CHECK(course().exercise("alone").solution() == course().root() / "solutions/alone/q.c");
}

TEST_CASE_FIXTURE(ScratchCourse, "one exercise is found although other manifests are broken") {
    exercise("event-queue", "\xEF\xBB\xBF" + replace_all(graded, "\n", "\r\n"));
    exercise("broken", "[[");
    module("[[");
    CHECK(course().exercise("event-queue").is_graded());
    CHECK(fails_with("did you mean \"event-queue\"?", [&] { course().exercise("event_queue"); }));
    CHECK_FALSE(course().has_exercise("../exercises/event-queue"));
}

TEST_CASE_FIXTURE(ScratchCourse, "written exercises have keys of their own") {
    exercise("pairs", exercise_head + R"(kind = "pairs"
        left = "code/a.c"
        right = "code/b.cpp"
        pair = [{ left = "Wake", right = ["notify"] }])");
    exercise("inventory", exercise_head + "kind = \"inventory\"\ntree = \"server\"");
    CHECK_FALSE(course().exercise("pairs").is_graded());
    CHECK(course().exercise("pairs").pairs.at(0).right.at(0) == "notify");
    CHECK(course().exercise("inventory").tree == course().root() / "exercises/inventory/server");
}

TEST_CASE_FIXTURE(ScratchCourse, "a fault in a manifest is told by file, line and key") {
    CHECK(refuses_module(module_head + "minutes = \"ten\"",
                         "module.toml:4: `minutes` must be a whole"));
    CHECK(refuses_module(module_head + "minuets = 3",
                         ":4: `minuets` is not a key here; did you mean `minutes`?"));
    CHECK(refuses_module(module_head + "\n[[example]]\nid = \"x\"", ":5: `title` is missing"));
    CHECK(refuses_module(module_head + "exercises = [\"gone\"]", ":4: `exercises` lists \"gone\""));
    CHECK(refuses_module(module_head + "title = ", "module.toml:4: "));
    CHECK(refuses_module("format = 2", "this Lockstep reads format 1"));
    module(module_head, "04-other");
    CHECK(refuses_module(module_head, "\"05\" is already in use"));

    CHECK(refuses_exercise(exercise_head + "kind = \"mend\"",
                           ":5: `kind` is \"mend\", but must be one of fix,"));
    CHECK(refuses_exercise(exercise_head + "kind = \"fix\"", "`functions` must name"));
    CHECK(refuses_exercise(graded + "headers = [\"../../x.h\"]", ":7: `headers` is"));
    CHECK(refuses_exercise(graded + "adapter = \"/etc/x\"", "must be a relative path"));
}

TEST_CASE_FIXTURE(ScratchCourse, "a folder that is no course is refused") {
    CHECK(fails_with("is not a course", [&] { course(); }));
    CHECK(fails_with("no course folder", [&] { Course(folder.path() / "none").modules(); }));
}

TEST_CASE("quoted text reads back unchanged") {
    const std::string text = "a \"b\" \\ é\n\x01\x7f";
    CHECK(TomlTable::parse("key = " + toml_quote(text), "test").text("key") == text);
}

TEST_CASE("the installation is found in a build tree and in an installed one") {
    CHECK(fs::equivalent(installation().root, testing::source_dir()));
    CHECK(is_folder(installation().check_api()));

    const TemporaryFolder prefix;
    const fs::path program = prefix.path() / "bin/lockstep";
    CHECK(fails_with("cannot find Lockstep's files", [&] { find_installation(program); }));
    make_folder(prefix.path() / "share/lockstep/runner");
    CHECK(find_installation(program).course() == prefix.path() / "share/lockstep");
    CHECK(find_installation(program).host.parent_path() == prefix.path() / "libexec/lockstep");
}

}  // namespace
}  // namespace lockstep
