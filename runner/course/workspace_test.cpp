#include "course/workspace.hpp"

#include <doctest/doctest.h>

#include <thread>

#include "base/text.hpp"
#include "course/furnish.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

using Names = std::vector<std::string>;

/// A workspace made from a course of one exercise.
struct Desk {
    Desk() {
        add_exercise("count");
        furnish(workspace, course());
    }

    void add_exercise(const std::string& id) const {
        write_file(course_root / "exercises" / id / "exercise.toml",
                   "format = 1\ntitle = 'T'\nkind = 'fix'\ndifficulty = 'easy'\nfile = 'a.c'\n"
                   "headers = ['a.h']\nfunctions = ['f']\nhints = ['1', '2', '3']\n"
                   "[starter]\nfinding = 'deadlock'\ncheck = 'c'\n");
        write_file(course_root / "exercises" / id / "a.c", "starter\n");
        write_file(course_root / "exercises" / id / "a.h", "header\n");
    }

    Course course() const { return Course(course_root); }
    Exercise exercise() const { return course().exercise("count"); }
    fs::path file() const { return workspace.file_of(exercise()); }
    Standing standing() { return workspace.standing(exercise(), workspace.progress()); }

    void pass() {
        workspace.update(
            [&](Progress& all) { all.exercises["count"].passed = fingerprint(file()); });
    }

    TemporaryFolder top;
    fs::path course_root = top.path() / "course";
    Workspace workspace = Workspace::create(top.path() / "my work");
};

TEST_CASE("format 1 is read, and written back the same") {
    const std::string text =
        read_text_file(testing::source_dir() / "runner/course/fixtures/progress_format_1.toml");
    const Progress progress = parse_progress(text, "fixture");
    CHECK(progress.current == "permit-gate");
    CHECK(progress.of("event-queue").hints == 2);
    CHECK(progress.missed_questions.count("13-5d41402a") == 1);
    CHECK(format_progress(progress) == text);

    const TemporaryFolder folder;
    write_file(folder.path() / "a.c", "a\n");
    CHECK(fingerprint(folder.path() / "a.c") == progress.of("event-queue").passed);
}

TEST_CASE_FIXTURE(Desk, "an exercise is done only while its text is the one that passed") {
    CHECK(standing() == Standing::untouched);
    write_file(file(), "mine\n");
    CHECK(standing() == Standing::started);
    pass();
    write_file(file(), "\xEF\xBB\xBFmine\r\n");
    CHECK(standing() == Standing::done);
    write_file(file(), "mine, edited\n");
    CHECK(standing() == Standing::edited);
}

TEST_CASE_FIXTURE(Desk, "an upgrade adds and updates, but never overwrites the learner") {
    write_file(file(), "mine\n");
    add_exercise("extra");
    write_file(course_root / "exercises/count/a.c", "new starter\n");
    write_file(course_root / "exercises/count/a.h", "new header\n");
    const Furnishing result = furnish(workspace, course());
    CHECK(result.added == Names{"extra/a.c", "extra/a.h"});
    CHECK(result.updated == Names{"compile_commands.json", "count/a.h"});
    CHECK(result.kept == Names{"count/a.c"});
    CHECK(read_file(file()) == "mine\n");

    fs::remove_all(workspace.private_folder());
    CHECK(furnish(workspace, course()).updated.empty());
    CHECK(read_file(file()) == "mine\n");
}

TEST_CASE_FIXTURE(Desk, "a workspace can be moved") {
    write_file(file(), "mine\n");
    pass();
    fs::rename(workspace.root(), top.path() / "moved");
    workspace = Workspace::find(top.path() / "moved" / "count").value_or(workspace);
    CHECK(standing() == Standing::done);
    furnish(workspace, course());
    CHECK(contains(read_file(workspace.root() / "compile_commands.json"), "moved"));
}

TEST_CASE_FIXTURE(Desk, "every reset keeps its own backup") {
    CHECK_FALSE(workspace.reset(exercise()));
    for (const char* attempt : {"first", "second"}) {
        write_file(file(), attempt);
        workspace.reset(exercise());
    }
    CHECK(read_file(file()) == "starter\n");
    CHECK(read_file(workspace.private_folder() / "backups/count/a.1.c") == "first");
    CHECK(read_file(workspace.private_folder() / "backups/count/a.2.c") == "second");
}

TEST_CASE_FIXTURE(Desk, "going blank takes only untouched starters, and outlasts an update") {
    add_exercise("begun");
    add_exercise("no-prototype");
    for (const char* id : {"count", "begun"})
        write_file(course_root / "exercises" / id / "a.h", "int f(void);\n");
    furnish(workspace, course());
    write_file(workspace.root() / "begun/a.c", "mine");

    const Blanking result = blank_untouched(workspace, course());
    CHECK(result.blank == Names{"count"});
    CHECK(result.begun == Names{"begun"});
    CHECK(result.unable == Names{"no-prototype"});
    CHECK(read_file(workspace.root() / "begun/a.c") == "mine");
    CHECK(read_file(workspace.root() / "no-prototype/a.c") == "starter\n");
    CHECK(standing() == Standing::untouched);

    write_file(exercise().starter(), "a newer starter\n");
    furnish(workspace, course());
    CHECK(contains(read_file(file()), "int f(void) {"));
    CHECK_FALSE(workspace.reset(exercise()));
    CHECK(read_file(file()) == "a newer starter\n");
}

TEST_CASE_FIXTURE(Desk, "a reset to blank that is refused changes nothing") {
    write_file(file(), "mine");
    CHECK_THROWS_AS(workspace.reset(exercise(), Start::blank), Error);
    CHECK(read_file(file()) == "mine");
}

TEST_CASE_FIXTURE(Desk, "a damaged record is set aside, with a notice") {
    int number = 0;
    for (const std::string damage : {"", "format = 1\ncurrent = \"a\"\n", "<<<<<<< HEAD\n\xFF"}) {
        write_file(workspace.progress_file(), damage);
        CHECK(workspace.progress().rebuilding);
        const std::string aside = "lockstep-progress.damaged." + std::to_string(++number) + ".toml";
        CHECK(read_file(workspace.root() / aside) == damage);
        CHECK(contains(workspace.take_notices().at(0), aside));
    }
}

TEST_CASE_FIXTURE(Desk, "a record from a newer version is left untouched") {
    const std::string newer = "# later\nformat = 2\n{not even TOML}";
    write_file(workspace.progress_file(), newer);
    CHECK_THROWS_AS(workspace.progress(), NewerProgress);
    CHECK_THROWS_AS(pass(), NewerProgress);
    CHECK_THROWS_AS(Workspace::create(workspace.root()), NewerProgress);
    CHECK(read_file(workspace.progress_file()) == newer);
}

TEST_CASE_FIXTURE(Desk, "two writers at once lose nothing") {
    const auto take_hints = [copy = workspace]() mutable {
        for (int i = 0; i < 20; ++i) {
            copy.update([](Progress& progress) { ++progress.exercises["count"].hints; });
        }
    };
    std::thread first(take_hints);
    std::thread second(take_hints);
    first.join();
    second.join();
    CHECK(workspace.progress().of("count").hints == 40);
}

}  // namespace
}  // namespace lockstep
