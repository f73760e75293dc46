#include "classroom/intake/handed_in.hpp"

#include <doctest/doctest.h>

#include <random>

#include "base/text.hpp"
#include "checking/submission.hpp"
#include "classroom/intake/unpack.hpp"
#include "classroom/intake/zip.hpp"

namespace lockstep::intake {
namespace {

using Entries = std::vector<std::pair<std::string, std::string>>;
using doctest::Contains;

std::string zip_of(const Entries& entries) {
    const TemporaryFolder scratch;
    ZipWriter writer(scratch.path() / "made.zip");
    for (const auto& [name, content] : entries) {
        writer.add(name, content);
    }
    writer.finish();
    return read_file(scratch.path() / "made.zip");
}

/// "PATH=CONTENT" for the q.c in a zip.
std::string find_in(const std::string& zip) {
    const TemporaryFolder scratch;
    write_file(scratch.path() / "work.zip", zip);
    const HandedIn work(scratch.path() / "work.zip");
    const fs::path file = work.find("q.c");
    return work.describe(file) + "=" + read_file(file);
}

TEST_CASE("a file is found in a zip in a zip, down to the limit") {
    std::string zip = zip_of({{"src\\Q.C", "code"}, {"__MACOSX/src/._Q.C", "litter"}});
    CHECK(find_in(zip) == "src/Q.C=code");
    for (int depth = 0; depth < UnpackLimits().archive_depth; ++depth) {
        zip = zip_of({{"a.ZIP", zip}});
    }
    CHECK(find_in(zip) == "a.ZIP/a.ZIP/a.ZIP/src/Q.C=code");
    CHECK_THROWS_WITH(find_in(zip_of({{"a.zip", zip}})), Contains("nested more than 3 deep"));
}

TEST_CASE("names in Windows Explorer's code page are decoded") {
    CHECK(find_in(zip_of({{"\x9A"
                           "bung/q.c",
                           "code"}})) == "Übung/q.c=code");
}

TEST_CASE("a bad archive beside the file costs nothing, and instead of it is named") {
    CHECK(find_in(zip_of({{"q.c", "code"}, {"old.zip", "rubbish"}})) == "q.c=code");
    CHECK_THROWS_WITH(find_in(zip_of({{"old.zip", "rubbish"}})),
                      Contains("old.zip was left out: it is empty or damaged"));
}

TEST_CASE("one name twice in a zip is two candidates, not the last one") {
    CHECK_THROWS_WITH(find_in(zip_of({{"q.c", "one"}, {"q.c", "two"}})),
                      Contains("2 files could be"));
}

TEST_CASE("a damaged zip never gives other content than it was made with") {
    const std::string code = "int main(void) { return 0; }";
    const std::string zip = zip_of({{"q.c", code}});
    std::mt19937 random(1);
    int refused = 0;
    for (std::size_t at = 0; at < zip.size(); ++at) {
        std::string damaged = zip;
        damaged[at] = static_cast<char>(damaged[at] ^ (1 + random() % 255));
        try {
            const std::string found = find_in(damaged);
            CHECK(ends_with(found, "=" + code));
        } catch (const SubmissionError&) {
            ++refused;
        }
    }
    CHECK(refused > 0);
}

struct Unpacking {
    TemporaryFolder scratch;
    fs::path target = scratch.path() / "deep" / "target";

    [[nodiscard]] std::vector<std::string> run(const Entries& entries,
                                               const UnpackLimits& limits = {}) const {
        write_file(scratch.path() / "in.zip", zip_of(entries));
        const auto tree = FileTree::open(scratch.path() / "in.zip", {1000, false, {}});
        return unpack(*tree, tree->entries(), target, limits);
    }
};

TEST_CASE("no entry lands outside its folder") {
    const Unpacking unpacking;
    const std::string absolute = (unpacking.scratch.path() / "absolute.c").generic_u8string();
    const auto notes = unpacking.run({{"../up.c", "x"},
                                      {"a\\..\\..\\up.c", "x"},
                                      {absolute, "x"},
                                      {"C:/drive.c", "x"},
                                      {"nul.c", "x"}});
    CHECK(notes.size() == 2);
    CHECK(notes.at(0) == "../up.c was left out: its path leads out of its folder");
    CHECK(list_files_recursively(unpacking.target).size() == 3);
    CHECK(list_files_recursively(unpacking.scratch.path()).size() == 3 + 1);
}

TEST_CASE("size and entries are limited over all archives together, and litter costs little") {
    const std::string megabyte(1 << 20, ' ');
    const UnpackLimits limits{5, 2 << 20};
    CHECK(Unpacking()
              .run({{"a.pdb", megabyte}, {"b.pdb", megabyte}, {"q.c", megabyte}}, limits)
              .empty());
    CHECK_THROWS_WITH(
        (void)Unpacking().run({{"a.c", megabyte}, {"b.c", megabyte}, {"c.c", "x"}}, limits),
        "the submission unpacks to more than 2 MB");
    const std::string two_files = zip_of({{"a.c", "x"}, {"b.c", "x"}});
    CHECK(Unpacking().run({{"1.zip", two_files}, {"2.zip", two_files}}, limits) ==
          std::vector<std::string>{"2.zip was left out: the submission has more than 5 entries"});
}

#ifndef _WIN32
TEST_CASE("a link to somebody else's file is not followed") {
    const TemporaryFolder scratch;
    write_file(scratch.path() / "ann/q.c", "code");
    make_folder(scratch.path() / "bo");
    fs::create_symlink(scratch.path() / "ann/q.c", scratch.path() / "bo/q.c");
    const auto tree = FileTree::open(scratch.path() / "bo", {});
    CHECK_THROWS_WITH((void)HandedIn(*tree, tree->entries()).find("q.c"),
                      Contains("q.c was left out: it is a symbolic link"));
}
#endif

}  // namespace
}  // namespace lockstep::intake
