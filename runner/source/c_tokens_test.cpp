#include "source/c_tokens.hpp"

#include <doctest/doctest.h>

#include <random>
#include <string>

namespace lockstep {
namespace {

std::string spaced(std::string_view source) {
    std::string out;
    for (const CToken& token : tokenize_c(source)) out += std::string(token.text) + "|";
    return out;
}

TEST_CASE("strings, comments and numbers are single tokens") {
    CHECK(spaced("q->n += 1'000L; // long\n/* x */ L\"a\\\"b\" '\"' 1e+5") ==
          "q|->|n|+=|1'000L|;|L\"a\\\"b\"|'\"'|1e+5|");
    CHECK(spaced("R\"x(a)\")x\" b") == "R\"x(a)\")x\"|b|");
    CHECK(spaced("# include <sys\\a b.h>\na<b>c") == "#|include|<sys\\a b.h>|a|<|b|>|c|");
}

TEST_CASE("a directive runs to the end of its continued line") {
    const std::vector<CToken> tokens = tokenize_c("/*\n*/\n#define A \\\n b\nc");
    REQUIRE(tokens.size() == 5);
    CHECK(tokens[3].line == 4);
    CHECK(tokens[3].directive == 3);
    CHECK(tokens[4].line == 5);
    CHECK(tokens[4].directive == 0);
}

TEST_CASE("broken text is split into tokens that lie within it, in order") {
    constexpr std::string_view alphabet = "\"'\\/*\n#R(<1. a";
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string source = round % 2 == 0 ? "#include" : "";
        for (int i = 0; i < 8; ++i) source += alphabet[random() % alphabet.size()];
        std::size_t end = 0;
        for (const CToken& token : tokenize_c(source, Comments::keep)) {
            REQUIRE(token.offset >= end);
            end = token.offset + token.text.size();
        }
        REQUIRE(end <= source.size());
    }
}

}  // namespace
}  // namespace lockstep
