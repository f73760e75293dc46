#include "base/unicode.hpp"

#include <doctest/doctest.h>

namespace lockstep {

TEST_CASE("overlong forms, surrogates and cut sequences are not UTF-8") {
    for (const char* bad : {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"})
        CHECK_FALSE(is_valid_utf8(bad));
    CHECK(to_valid_utf8("a\xFFz") == "a\uFFFDz");
}

TEST_CASE("wide digits and no-break spaces have plain forms, and a footnote's mark has none") {
    CHECK(in_plain_forms("（１\u202F０００\u00A0）") == "(1 000 )");
    CHECK(in_plain_forms("100¹ 2½ é") == "100¹ 2½ é");
}

}  // namespace lockstep
