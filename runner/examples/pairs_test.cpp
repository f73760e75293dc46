#include "examples/pairs.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

struct SmallCourse {
    explicit SmallCourse(const std::string& pairs) {
        write_file(folder.path() / "modules/01-one/module.toml",
                   "format = 1\nid = \"01\"\ntitle = \"One\"\n[[example]]\nid = \"set\"\n"
                   "title = \"Set\"\nwin32 = \"code/a.c\"\ntwin = \"code/a.cpp\"\n");
        write_file(folder.path() / "modules/01-one/pairs.toml",
                   "format = 1\n[[example]]\nid = \"set\"\n" + pairs);
        write_file(folder.path() / "code/a.c",
                   "// SetEvent(first) in a comment\nvoid one() { SetEvent(first); }\n"
                   "void two() {\nSetEvent(second);\nCloseHandle(second);\n}\n");
        write_file(folder.path() / "code/a.cpp", "void two() {\nchanged.notify_all();\n}\n");
    }

    [[nodiscard]] Example example() const { return Course(folder.path()).module("01").examples[0]; }
    [[nodiscard]] std::vector<Pair> pairs() const {
        return pairs_of(Course(folder.path()), example());
    }

    TemporaryFolder folder;
};

std::string pair_of(const std::string& win32, const std::string& twin) {
    return "[[example.pair]]\nwin32 = [" + win32 + "]\ntwin = [" + twin + "]\nnote = \"why\"\n";
}

}  // namespace

TEST_CASE("a line goes to the first pair that picks it, and a landmark narrows the choice") {
    const std::vector<Pair> pairs =
        SmallCourse(pair_of("'two( ... SetEvent('", "'notify_all'") + pair_of("'SetEvent('", ""))
            .pairs();
    REQUIRE(pairs.size() == 2);
    REQUIRE(pairs[0].win32.size() == 1);
    CHECK(pairs[0].win32[0].number == 4);
    CHECK(pairs[0].twin.at(0).number == 2);
    REQUIRE(pairs[1].win32.size() == 1);
    CHECK(pairs[1].win32[0].number == 2);
    CHECK(pairs[1].twin.empty());
}

TEST_CASE("a text that picks no line is an error") {
    for (const char* text : {"'ResetEvent('", "'three( ... SetEvent('", "'in a comment'"})
        CHECK_THROWS_AS(static_cast<void>(SmallCourse(pair_of(text, "")).pairs()), Error);
}

TEST_CASE("a synchronising call that is in no pair is found") {
    const SmallCourse course(pair_of("'SetEvent('", ""));
    Phrasebook phrasebook;
    phrasebook.rows.emplace_back().names = {"SetEvent", "CloseHandle", "notify_all"};
    const std::vector<PairedLine> left =
        unpaired_calls(course.example(), course.pairs(), phrasebook);
    REQUIRE(left.size() == 2);
    CHECK(left[0].text == "CloseHandle");
    CHECK(left[1].file == "a.cpp");
}

}  // namespace lockstep
