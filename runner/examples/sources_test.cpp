#include "examples/sources.hpp"

#include <doctest/doctest.h>

#include "platform/files.hpp"
#include "text/alignment.hpp"

namespace lockstep {
namespace {

std::vector<SourcePart> parts_of(const std::string& text) {
    return split_into_parts({{"file.c", text}});
}

TEST_CASE("parts keep their line numbers") {
    const auto parts = parts_of("top\n\n  // part: two words\nbody\n\n");
    REQUIRE(parts.size() == 2);
    CHECK(parts[1].name == "two words");
    CHECK(parts[1].first_line == 4);
    CHECK(parts[1].lines == std::vector<std::string>{"body"});
}

TEST_CASE("parts of one name stand level, in whatever order they come") {
    std::string shown;
    for (const LevelParts& row :
         level_parts(parts_of("// part: a\n// part: b\n// part: left\n"),
                     parts_of("// part: b\n// part: right\n// part: a\n"))) {
        shown += row.win32.name + "|" + row.twin.name + " ";
    }
    CHECK(shown == "| a|a b|b |right left| ");
}

TEST_CASE("an example's files are its quoted includes, each once") {
    const TemporaryFolder folder;
    write_file(folder.path() / "main.c",
               "#include <a.h>\n# include \"sub/b.h\"\n#include \"windows.h\"\n");
    write_file(folder.path() / "a.h", "");
    write_file(folder.path() / "sub/b.h", "#include \"../main.c\"\n");
    const auto files = read_example_files(folder.path() / "main.c");
    REQUIRE(files.size() == 2);
    CHECK(files[0].path.filename() == "b.h");
}

TEST_CASE("libraries come from the first comment's command alone") {
    CHECK(libraries_named_in("// a -lie\n//   gcc x.c -lws2_32 -O2\n#include <x>\n// gcc -lno\n") ==
          std::vector<std::string>{"-lws2_32"});
}

TEST_CASE("equal lines are level, and the others pair up between them") {
    const auto shown = [](std::optional<std::size_t> index) {
        return index ? std::to_string(*index) : "-";
    };
    std::string rows;
    for (const AlignedRow& row : align({"x", "y", "same", "end"}, {"z", "same", "extra", "end"})) {
        rows += shown(row.left) + shown(row.right) + " ";
    }
    CHECK(rows == "00 1- 21 -2 33 ");
}

}  // namespace
}  // namespace lockstep
