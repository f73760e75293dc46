#include "authoring/verify/verify.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "testing/errors.hpp"
#include "testing/folders.hpp"

namespace lockstep::verify {
namespace {

/// A copy of a small, sound course, to be broken.
class SmallCourse {
public:
    SmallCourse() {
        fs::copy(testing::source_dir() / "runner/authoring/verify/fixtures/course", root_.path(),
                 fs::copy_options::recursive);
    }

    void edit(const std::string& file, std::string_view from, std::string_view to) const {
        const std::string text = read_file(root_.path() / file);
        REQUIRE(contains(text, from));
        write_file(root_.path() / file, replace_all(text, from, to));
    }

    /// A line for each problem.
    std::string problems(const Options& options) const {
        std::string text;
        for (const Problem& problem : verify_course(Course(root_.path()), options).problems) {
            text +=
                problem.file + ":" + std::to_string(problem.line) + " " + problem.message + "\n";
        }
        return text;
    }

    void write(const std::string& file, std::string_view text) const {
        write_file(root_.path() / file, text);
    }

private:
    TemporaryFolder root_;
};

struct Breakage {
    std::string file;
    std::string from;
    std::string to;
    std::string complaint;
};

constexpr const char* manifest = "modules/01-locks/module.toml";
constexpr const char* lesson = "modules/01-locks/lesson.md";

void expect_complaints(const std::vector<Breakage>& breakages, const Options& options) {
    for (const Breakage& breakage : breakages) {
        const SmallCourse course;
        course.edit(breakage.file, breakage.from, breakage.to);
        const std::string problems = course.problems(options);
        CHECK_MESSAGE(contains(problems, breakage.complaint), breakage.complaint, "\n", problems);
    }
}

TEST_CASE("what is broken in a course's text is reported at its line") {
    Options options;
    options.static_only = true;
    CHECK(SmallCourse().problems(options).empty());
    expect_complaints(
        {{manifest, "minutes = 5", "minutes = \"5\"", "module.toml:4: `minutes`"},
         {manifest, "builds_on = []", "builds_on = [\"01\"]", "`builds_on` names 01"},
         {manifest, "[\"tally\"]", "[\"tall\"]", "module.toml:6 `exercises` names tall"},
         {manifest, "code/race.c", "code/gone.c", "code/gone.c:0 is missing"},
         {lesson, "README.md#contract", "README.md#terms", "lesson.md:3 the link"},
         {lesson, "<!-- excerpt: code/race.c -->\n", "", "needs an <!-- excerpt"},
         {"code/race.c", "count++", "++count", "lesson.md:6 the block differs"},
         {"code/race.c", "return 0;", "return count;", "not a run of lines"},
         {"exercises/tally/README.md", "every call", "each call", "README.md does not say"},
         {"solutions/tally/wrong/twice.c", "// expect:", "// gets:", "twice.c:0 the first line"}},
        options);
}

TEST_CASE("a design, a key or a puzzle that does not do as the course says is reported") {
    Options options;
    options.update = true;
    expect_complaints(
        {{"solutions/tally/tally.c", "InterlockedIncrement(count)", "++*count",
          "must pass, but gets data-race"},
         {"solutions/tally/wrong/twice.c", "count, 2", "count, 1", "must get assertion"},
         {"exercises/tally/exercise.toml", "data-race", "leak", "tally.c:0 must get leak"},
         {"exercises/tally/checks.cpp", "LONG count = 0;",
          "LONG count = 0; forbid(\"lock\", counts);",
          "\"lock\" is not a dialect, a family of calls, or a function"},
         {manifest, "answer = true", "answer = false", "can print `1`, but the key"},
         {manifest, "output = \"1\"", "output = \"3\"", "cannot print `3`, but the key"},
         {manifest, "\"data-race\"", "\"deadlock\"", "gets a pass, not deadlock"}},
        options);
}

TEST_CASE("a blank file must compile, and must earn nothing") {
    const SmallCourse course;
    Options options;
    options.update = true;
    course.write("exercises/tally/blank.c", "not C\n");
    CHECK(contains(course.problems(options), "--blank gives does not compile"));
    course.write("exercises/tally/blank.c",
                 read_file(testing::source_dir() /
                           "runner/authoring/verify/fixtures/course/solutions/tally/tally.c"));
    CHECK(contains(course.problems(options), "--blank gives earns points"));
}

TEST_CASE("an update rewrites excerpts and traces, after which the course is sound") {
    const SmallCourse course;
    course.edit("code/race.c", "count++", "++count");
    Options options;
    options.only = {"1"};
    CHECK(contains(course.problems(options), "differs from the trace"));
    options.update = true;
    CHECK(course.problems(options).empty());
    CHECK(course.problems({}).empty());
    options.only = {"taly"};
    CHECK(testing::fails_with("did you mean tally?", [&] { course.problems(options); }));
}

TEST_CASE("a course's timelines must show the fault lines that it gives") {
    const SmallCourse course;
    const std::string faults = "solutions/tally/faults.txt";
    Options only_text;
    only_text.static_only = true;
    course.write(faults, "starter: no such text\nabsent.c: x\n");
    CHECK(contains(course.problems(only_text), "faults.txt:1 the text picks 0 lines"));
    CHECK(contains(course.problems(only_text), "faults.txt:2 there is no wrong design"));
    course.write(faults, "starter: #include\n");
    CHECK(contains(course.problems({}), "0 of 1 folded timelines"));
    course.write(faults, "starter: ++\n");
    Options redrawing_traces;
    redrawing_traces.update = true;
    CHECK(course.problems(redrawing_traces) == "");
}

}  // namespace
}  // namespace lockstep::verify
