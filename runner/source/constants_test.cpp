#include "source/constants.hpp"

#include <doctest/doctest.h>

#include <string>

namespace lockstep {
namespace {

using Numbers = std::vector<std::int64_t>;

TEST_CASE("a capacity is found however it is written") {
    CHECK(likely_capacities("#define MOST 16\nint ring[0x20], more[100u];") ==
          Numbers{16, 32, 100});
    CHECK(likely_capacities("enum { A = 1 << 9, B = 3 * 1'000 };") ==
          Numbers{3, 9, 512, 1000, 3000});
}

TEST_CASE("what cannot be a small capacity is passed over") {
    CHECK(likely_capacities("x = 0 + 1 + 2.5 + 1e3 + 5000 + 99999999999999999999; // 7\ns = \"8\";")
              .empty());
    CHECK(likely_capacities("x = 1 << 4000;") == Numbers{4000});
}

TEST_CASE("a table of numbers does not make a check slow") {
    std::string table = "int ring[40], table[] = {";
    for (int number = 2; number < 1000; ++number) table += std::to_string(number) + ",";
    const Numbers found = likely_capacities(table);
    CHECK(found.size() == 12);
    CHECK(found.back() == 40);
}

}  // namespace
}  // namespace lockstep
