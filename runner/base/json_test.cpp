#include "base/json.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"

namespace lockstep {

TEST_CASE("JSON keeps its keys in order, and bytes that are not UTF-8 are replaced") {
    const std::string text = R"({"z":1,"a":[true,null,0.5,"é\n"]})";
    CHECK(json_text(parse_json(text)) == text);
    CHECK(json_text("a\xFF") == "\"a\uFFFD\"");
}

TEST_CASE("bad JSON is an error, however deep") {
    CHECK_THROWS_AS(parse_json("{\"a\":"), Error);
    CHECK_THROWS_AS(parse_json(std::string(100'000, '[')), Error);
}

}  // namespace lockstep
