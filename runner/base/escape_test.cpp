#include "base/escape.hpp"

#include <doctest/doctest.h>

#include "base/unicode.hpp"

namespace lockstep {

TEST_CASE("text cannot drive a terminal") {
    CHECK(terminal_safe("\x1b[2Jé\r\n\tx\ry\xFF") == "\\x1b[2Jé\n\tx\\x0dy\uFFFD");
    std::string tricks;
    append_utf8(tricks, 0x9B);
    append_utf8(tricks, 0x202E);
    CHECK(terminal_safe(tricks) == "\\x9b\\u202e");
    CHECK(terminal_safe_line("a\nb\tc") == "a\\nb c");
}

TEST_CASE("text stays text in markup") {
    CHECK(escape_html("<a href='x'>&\"") == "&lt;a href=&#39;x&#39;&gt;&amp;&quot;");
    CHECK(escape_html("a\x01\xFF\n") == "a\uFFFD\uFFFD\n");
}

TEST_CASE("a word stays one word on a command line") {
    CHECK(shell_quote("dir/file.c") == "dir/file.c");
    CHECK(shell_quote("it's $HOME") == "'it'\\''s $HOME'");
    CHECK(shell_quote("") == "''");
    CHECK(windows_quote("C:\\dir\\") == "C:\\dir\\");
    CHECK(windows_quote("C:\\my dir\\") == "\"C:\\my dir\\\\\"");
    CHECK(windows_quote("a\\\"b") == "\"a\\\\\\\"b\"");
}

}  // namespace lockstep
