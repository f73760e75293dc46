#include <doctest/doctest.h>

#include "audit/testing.hpp"
#include "base/error.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace lockstep::audit::testing {
namespace {

std::string as_utf16(const std::string& ascii, bool little_endian) {
    std::string bytes;
    for (const char c : ascii) bytes += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
    return bytes;
}

TEST_CASE("every encoding that Visual Studio saves gives the same result") {
    const std::string text = "// one\r\n\r\nSRWLOCK lock;\r\n";
    for (const std::string& bytes :
         {text, "\xEF\xBB\xBF" + text, "\xFF\xFE" + as_utf16(text, true),
          "\xFE\xFF" + as_utf16(text, false), as_utf16(text, true), "/* caf\xE9 */" + text,
          std::string("// one\r\rSRWLOCK lock;\r"),
          // In Shift JIS the second byte of a character may be a backslash.
          std::string("\r\n// \x95\x5C\r\nSRWLOCK lock;\r\n")}) {
        const Inventory inventory = audit_of(bytes);
        REQUIRE(listed(inventory) == "SRWLOCK lock");
        CHECK(inventory.primitives[0].location.line == 3);
    }
}

TEST_CASE("what cannot be read is skipped with a note") {
    const TemporaryFolder folder;
    const fs::path& top = folder.path();
    write_file(top / "src/GOOD.CPP", "SRWLOCK lock;");
    write_file(top / "binary.c", std::string("MZ\0\1\2\3\0\0\4SRWLOCK no;", 20));
    write_file(top / "notes.txt", "SRWLOCK no;");
    write_file(top / ".git/old.c", "SRWLOCK no;");
    write_file(top / "src/vendor/theirs.c", "SRWLOCK no;");
    std::string expected = "binary.c ";
    if (!on_windows) {  // where making a link needs a privilege
        fs::create_directory_symlink("..", top / "src/loop");
        fs::create_directory_symlink("../..", top / "src/up");
        fs::create_symlink("self.c", top / "self.c");
        fs::create_symlink("src/GOOD.CPP", top / "copy.c");
        expected += "copy.c self.c src/loop src/up ";
    }
    const Inventory inventory = audit_tree(top, {"vendor/"});
    CHECK(listed(inventory) == "SRWLOCK lock");
    CHECK(inventory.primitives.at(0).location.file == "src/GOOD.CPP");
    std::string noted;
    for (const Note& note : inventory.notes) noted += note.path + " ";
    CHECK(noted == expected);

    CHECK(listed(audit_tree(top / "notes.txt")) == "SRWLOCK no");
    CHECK_THROWS_AS(audit_tree(top / "binary.c"), Error);
    CHECK_THROWS_AS(audit_tree(top / "absent"), Error);
}

TEST_CASE("a file too long for one batch loses nothing at the joins") {
    std::string source;
    for (int i = 0; i < 4000; ++i) {
        const std::string name = "l" + std::to_string(i);
        source.append("struct { SRWLOCK lock; } ").append(name).append(";\nvoid f() { ");
        source.append("AcquireSRWLockShared(&").append(name).append(".lock); }\n");
    }
    const Inventory inventory = audit_of(source);
    REQUIRE(inventory.primitives.size() == 4000);
    for (const Primitive& primitive : inventory.primitives) {
        REQUIRE(primitive.used == std::vector<Location>{{"a.cpp", primitive.location.line + 1}});
    }
}

}  // namespace
}  // namespace lockstep::audit::testing
