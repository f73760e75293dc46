#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "text/diff.hpp"
#include "text/highlight.hpp"
#include "text/markdown.hpp"
#include "text/table.hpp"
#include "text/terminal_markdown.hpp"

namespace lockstep {
namespace {

std::string shown(std::string_view markdown, int width = 40) {
    return paint_text(lay_out_markdown(markdown, width), false);
}

Ink ink_at(std::string_view source, std::string_view word) {
    for (const Line& line : highlight(source)) {
        for (const Span& span : line) {
            if (contains(span.text, word)) {
                return span.ink;
            }
        }
    }
    FAIL("no span holds the word");
    return Ink::plain;
}

TEST_CASE("a heading's anchor keeps letters of any script, and drops punctuation") {
    CHECK(anchor_for("Wait, or Größe_2?") == "wait-or-größe_2");
}

TEST_CASE("code is coloured by what each word is") {
    const std::string_view source =
        "#include <a>\nDWORD n = 1'000; /* if\n else */ return SetEvent(\"\\\" for\");";
    CHECK(ink_at(source, "include") == Ink::directive);
    CHECK(ink_at(source, "DWORD") == Ink::type);
    CHECK(ink_at(source, "1'000") == Ink::number);
    CHECK(ink_at(source, "else") == Ink::comment);
    CHECK(ink_at(source, "return") == Ink::keyword);
    CHECK(ink_at(source, "SetEvent") == Ink::call);
    CHECK(ink_at(source, "for") == Ink::string);
}

TEST_CASE("colouring loses no character, whatever the source") {
    constexpr std::string_view alphabet = "R\"'()/*\\#1a \n";
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string source;
        for (int i = 0; i < 12; ++i) {
            source += alphabet[random() % alphabet.size()];
        }
        source += "\n";
        std::string again;
        for (const Line& line : highlight(source)) {
            again += text_of(line) + "\n";
        }
        REQUIRE(again == source);
    }
}

TEST_CASE("prose wraps at spaces, and lists hang") {
    CHECK(shown("## Waits\n\n1. one two three four\n   - five\n2. six", 14) ==
          "Waits\n─────\n\n1. one two\n   three four\n   • five\n2. six\n");
}

TEST_CASE("a list aligns its columns across headings, and wraps the last under itself") {
    Table table{{}, {false, true, false}};
    table.rows.push_back({Line{{"日本"}}, Line{{"5"}}, Line{{"one two three four five"}}});
    table.rows.push_back({Line{{"A long heading"}}});
    table.rows.push_back({Line{{"x"}}, Line{{"100"}}, Line{}});
    CHECK(paint_text(lay_out_list(table, 29), false) ==
          "日本    5  one two three four\n           five\nA long heading\nx     100\n");
}

TEST_CASE("a table has columns while they fit, and is records when they do not") {
    const std::string_view table = "| Call | ns |\n|---|--:|\n| `SetEvent` | 5 |\n| Sleep | 100 |";
    CHECK(shown(table) == "Call     │  ns\n─────────┼────\nSetEvent │   5\nSleep    │ 100\n");
    CHECK(shown(table, 13) == "Call:\n    SetEvent\n  ns: 5\n\nCall:\n    Sleep\n  ns: 100\n");
}

TEST_CASE("an excerpt names its file, and a web link is listed at the end") {
    CHECK(shown("<!-- excerpt: code/a.c part x -->\n```c\nint a;\n```\n[See](https://a.example)") ==
          "┌ code/a.c\n│ int a;\n\nSee[1]\n\n[1] https://a.example\n");
}

TEST_CASE("a folded answer is shown under its summary") {
    CHECK(shown("<details>\n<summary>Why?</summary>\n\nBecause.\n\n</details>\n\nNext") ==
          "Why?\n  Because.\n\nNext\n");
}

TEST_CASE("text cannot drive the terminal") {
    CHECK_FALSE(contains(shown("a\x1b[2Jb\n\n```\n\x1b]0;x\n```"), "\x1b"));
}

TEST_CASE("no line is too wide, however narrow the terminal") {
    const std::string_view markdown =
        "# A long title\n\n> - 日本語 WaitForMultipleObjects\n\n```c\nint a_long_name = 0;\n```\n\n"
        "| a | b |\n|---|---|\n| one two three | four five six seven |";
    for (int width = 8; width < 50; ++width) {
        for (const Line& line : lay_out_markdown(markdown, width)) {
            REQUIRE(width_of(line) <= width);
        }
    }
}

TEST_CASE("a diff shows what changed, and ignores line endings") {
    CHECK(paint_text(unified_diff("a\nif\nc\n", "a\nwhile\nc\n"), false) ==
          "@@ -1,3 +1,3 @@\n a\n-if\n+while\n c\n");
    CHECK(paint_text(unified_diff("x\n1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n4\n5\n6\n7\ny\n"), false) ==
          "@@ -1,4 +1,3 @@\n-x\n 1\n 2\n 3\n@@ -6,3 +5,4 @@\n 5\n 6\n 7\n+y\n");
    CHECK(unified_diff("a\r\nb\r\n", "a\nb\n").empty());
}

}  // namespace
}  // namespace lockstep
