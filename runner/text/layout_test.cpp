#include "text/layout.hpp"

#include <doctest/doctest.h>

#include <random>

#include "base/text.hpp"

namespace lockstep {

using Lines = std::vector<std::string>;

TEST_CASE("width counts columns, not bytes") {
    CHECK(display_width("café") == 4);
    CHECK(display_width("cafe\u0301") == 4);
    CHECK(display_width("日本") == 4);
    CHECK(display_width("\x1b[1;31mred\x1b[0m") == 3);
    CHECK(pad_right("日", 3) == "日 ");
    CHECK(pad_left("long", 2) == "long");
    CHECK(expand_tabs("é\tx\n\ty") == "é   x\n    y");
}

TEST_CASE("truncating never splits a character") {
    CHECK(truncate("fits", 4) == "fits");
    CHECK(truncate("日本語", 4) == "日…");
    CHECK(truncate("text", 0).empty());
}

TEST_CASE("wrapping breaks at spaces where it can") {
    CHECK(wrap("one two three", 7) == Lines{"one two", "three"});
    CHECK(wrap("  indented\n\nabcdefghijkl", 10) == Lines{"  indented", "", "abcdefghij", "kl"});
    CHECK(wrap("日本", 1) == Lines{"日", "本"});
    CHECK(wrap("", 5) == Lines{""});
}

TEST_CASE("wrapping fits the width and loses only spaces") {
    std::mt19937 random(1);
    const Lines pieces = {" ", " ", "a", "word", "é", "日"};
    for (int round = 0; round < 500; ++round) {
        std::string text;
        for (int i = 0; i < 20; ++i) text += pieces[random() % pieces.size()];
        const std::size_t width = 2 + random() % 12;
        std::string kept;
        for (const std::string& line : wrap(text, width)) {
            REQUIRE(display_width(line) <= width);
            kept += line;
        }
        REQUIRE(replace_all(kept, " ", "") == replace_all(text, " ", ""));
    }
}

}  // namespace lockstep
