#include "base/unicode.hpp"

#include <doctest/doctest.h>

namespace lockstep {

TEST_CASE("overlong forms, surrogates and cut sequences are not UTF-8") {
    for (const char* bad : {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"})
        CHECK_FALSE(is_valid_utf8(bad));
    CHECK(to_valid_utf8("a\xFFz") == "a\uFFFDz");
}

}  // namespace lockstep
