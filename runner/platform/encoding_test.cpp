#include "platform/encoding.hpp"

#include <doctest/doctest.h>

#include <random>

#include "base/unicode.hpp"

namespace lockstep {
namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

TEST_CASE("a file reads the same however it was saved") {
    const std::string clean = "int x;\n// café “€” 😀\n";
    CHECK(decode_text(clean) == clean);
    CHECK(decode_text("\xEF\xBB\xBFint x;\r\n// café “€” 😀\r\n") == clean);
    CHECK(decode_text("int x;\r// café “€” 😀\r") == clean);
    for (const bool big_endian : {false, true}) {
        CHECK(decode_text(utf16(u"\uFEFFint x;\r\n// café “€” 😀\r\n", big_endian)) == clean);
        CHECK(decode_text(utf16(u"int x;\r\n// café “€” 😀\r\n", big_endian)) == clean);
    }
    CHECK(decode_text("caf\xE9 \x93\x80\x94") == "café “€”");
    CHECK(decode_text("café, caf\xE9") == "café, café");
    CHECK(decode_text("").empty());
}

TEST_CASE("a named encoding is used for what is not Unicode, and only for that") {
    CHECK(decode_text("\x95\x5C\\~\r\n", "Shift_JIS") == "表\\~\n");
    CHECK(decode_text("\x81\x5C", "GBK") == "乗");
    CHECK(decode_text("\xB3\x5C", "big5") == "許");
    CHECK(decode_text("\xC8\xE2\xE0\xED", "cp1251") == "Иван");
    CHECK(decode_text("\xA3ukasz", "Windows-1250") == "Łukasz");
    CHECK(decode_text("Иван", "cp1251") == "Иван");
    CHECK(decode_text(utf16(u"\uFEFFИван", false), "cp1251") == "Иван");
    CHECK(decode_text("a\xFFz", "utf-8") == "a\uFFFDz");
}

TEST_CASE("every listed encoding works, and another name is refused with the list") {
    for (const std::string& name : encoding_names()) {
        CAPTURE(name);
        CHECK(is_valid_utf8(decode_text("text \xE0\xE1", name)));
    }
    CHECK_THROWS_WITH(require_encoding("klingon"), doctest::Contains("shift-jis"));
}

TEST_CASE("any bytes decode to valid UTF-8") {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes = round % 2 == 0 ? "" : "\xFF\xFE";
        for (auto length = random() % 12; length > 0; --length)
            bytes += static_cast<char>(random());
        REQUIRE(is_valid_utf8(decode_text(bytes)));
        REQUIRE(is_valid_utf8(decode_text(bytes, "shift-jis")));
    }
}

}  // namespace
}  // namespace lockstep
