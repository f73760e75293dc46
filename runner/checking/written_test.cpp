#include "checking/written.hpp"

#include <doctest/doctest.h>

namespace lockstep {
namespace {

Verdict pairing(std::string_view answer) {
    return check_pairs({{"Enter", {"lock_guard", "unique_lock"}}, {"SetEvent", {"notify"}}},
                       "// left\nEnter();\nSetEvent();\n", "lock_guard\nunique_lock\nnotify\n",
                       answer)
        .verdict;
}

TEST_CASE("every sensible pairing passes, however it is typed") {
    CHECK(pairing("2 -> 1\n3 -> 3\n") == Verdict::pass);
    CHECK(pairing("Write `9 -> 9`.\n- 3→3 since 2 wakes\r\n  `2=>2`\n1 -> 1\n") == Verdict::pass);
    CHECK(pairing("2 -> 1, 2\n3 -> 3") == Verdict::pass);
}

TEST_CASE("a missing, wrong or hedged pairing fails") {
    CHECK(pairing("2 -> 1\n3 ->\n") == Verdict::fail);
    CHECK(pairing("2 -> 3\n3 -> 3\n") == Verdict::fail);
    CHECK(pairing("2 -> 1\n3 -> 1, 2, 3\n") == Verdict::fail);
    CHECK(pairing("2 -> 1\n3 -> 3\n3 -> 1\n") == Verdict::fail);
    CHECK(pairing("2 -> 1\n3 -> 4294967299\n") == Verdict::fail);
}

}  // namespace
}  // namespace lockstep
