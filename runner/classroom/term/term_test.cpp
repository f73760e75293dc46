#include <doctest/doctest.h>

#include "classroom/term/adjustments.hpp"
#include "classroom/term/likeness.hpp"
#include "classroom/term/moment.hpp"

namespace lockstep::classroom {
namespace {

TEST_CASE("a time is read as a spreadsheet may have left it, unless it could be two") {
    for (const char* text : {"2026-03-14", "2026-03-14T23:59", "2026/3/14 23:59:59.5", "14.03.2026",
                             "3/14/2026 11:59 PM", "14/03/2026, 23:59"}) {
        CHECK(to_string(parse_moment(text)) == "2026-03-14 23:59:59");
    }
    CHECK(to_string(parse_moment("2024-02-29 12:05:00 am -0330")) == "2024-02-29 00:05:00 -03:30");
    CHECK_THROWS_WITH(parse_moment("3/4/2026"), doctest::Contains("day or the month first"));
    for (const char* text :
         {"", "Friday", "2026-02-29", "2026-13-01", "2026-01-01 24:00", "14.03.26"}) {
        CHECK_THROWS_WITH(parse_moment(text), doctest::Contains("write it as"));
    }
}

TEST_CASE("each day that is begun is a day late, by one clock") {
    const auto late = [](const char* handed_in, const char* due) {
        return days_late(parse_moment(handed_in), parse_moment(due));
    };
    CHECK(late("2026-02-01", "2026-03-01") == 0);
    CHECK(late("2026-03-01 23:59:59", "2026-03-01 23:59") == 0);
    CHECK(late("2026-03-02 00:00:00", "2026-03-01 23:59") == 1);
    CHECK(late("2026-03-02 23:59:59", "2026-03-01") == 1);
    CHECK(late("2026-03-02 04:59:00 Z", "2026-03-01 23:59 -05:00") == 0);
    CHECK_FALSE(late("2026-03-02 04:59:00 Z", "2026-03-01 23:59"));
}

const Assignment homework{"hw", "", true, {{"queue", "", 60, {}}, {"gate", "", 40, {}}}};

TEST_CASE("later adjustments change only the cells that they have") {
    std::vector<Adjustment> all;
    amend(all, parse_adjustments("Week 3\nID;Exercise;Score;Note\nann;gate;7,5;ill\n\nbo;;1;\n",
                                 homework));
    amend(all, parse_adjustments("id,exercise,due\nann,gate,2026-03-04\n", homework));
    amend(all, parse_adjustments("id,score,name\nbo,,Bo\n", homework));
    REQUIRE(all.size() == 1);
    CHECK(describe(all[0]) == "ann: gate: mark set to 7.5; due 2026-03-04 23:59:59; ill");
}

TEST_CASE("a doubtful adjustment is refused by its row and cause") {
    for (const auto& row :
         {std::pair("id,exercise,score\nann,gate,41\n", "row 2: `score` is \"41\""),
          std::pair("id,score\nann,-1\n", "from 0 to 100"),
          std::pair("id,score\nann,7,5\n", "more cells"),
          std::pair("id,score\nann,7\nann,8\n", "contradicts"),
          std::pair("id,score\n,7\n", "no id"),
          std::pair("id,exercise,score\nann,gait,1\n", "no exercise \"gait\""),
          std::pair("id,scor,note\nann,1,\n", "did you mean score"),
          std::pair("id,due\nann,3/4/2026\n", "row 2: `due`")}) {
        CHECK_THROWS_WITH(parse_adjustments(row.first, homework), doctest::Contains(row.second));
    }
}

TEST_CASE("likeness sets aside comments, layout and names, but not what the code does") {
    const std::string original = likeness(
        "#include <windows.h>\nstatic HANDLE a, b;\nvoid f(int n) { SetEvent(a); SetEvent(b); n++; "
        "}\n"
        "void g(int n) { n--; }");
    const auto rewritten = [](const std::string& body) {
        return likeness("static HANDLE x,y; // mine\nvoid\nh(int i){" + body +
                        "}void k(int j){j--;}");
    };
    CHECK(rewritten("SetEvent(x);SetEvent(y);i++;") == original);
    CHECK(rewritten("SetEvent(y);SetEvent(x);i++;") != original);
    CHECK(rewritten("ResetEvent(x);ResetEvent(y);i++;") != original);
    CHECK(likeness("void f(T c) { c.notify_one(); }") !=
          likeness("void f(T c) { c.notify_all(); }"));
}

}  // namespace
}  // namespace lockstep::classroom
