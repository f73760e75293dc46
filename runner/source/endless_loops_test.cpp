#include "source/endless_loops.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"

namespace lockstep {
namespace {

std::string counted(std::string_view source, EndlessLoops which = EndlessLoops::without_exit) {
    return replace_all(with_rounds_counted(source, which), "lockstep___round()", "@");
}

TEST_CASE("every spelling of an endless loop is counted") {
    CHECK(counted("for (;;) eat(); while (TRUE) {}") == "for (;@;) eat(); while (@) {}");
    CHECK(counted("for (int i = f(1); ; ++i) {}") == "for (int i = f(1); @; ++i) {}");
    CHECK(counted("do { while (1); } while (true);") == "do { while (@); } while (@);");
    CHECK(counted("if (a) {} while (1);") == "if (a) {} while (@);");
    CHECK(counted("while (1) { switch (a) { case 1: break; } }") ==
          "while (@) { switch (a) { case 1: break; } }");
}

TEST_CASE("a loop that can be left is counted only on request, and a conditional one never") {
    for (const char* loop : {"while (1) { if (a) break; }", "do { return; } while (1);",
                             "for (;;) if (a) f(); else exit(0);"}) {
        CHECK(counted(loop) == loop);
        CHECK(contains(counted(loop, EndlessLoops::unconditional), "@"));
    }
    const char* const finite = "while (1 < n) {} for (x : xs) {} for (; n;) {} while (0);";
    CHECK(counted(finite, EndlessLoops::unconditional) == finite);
}

TEST_CASE("a loop may be shortened only if all its rounds are alike") {
    CHECK(counted("for (int i = 0; i < N * 2; i++) { for (j = 1; j <= 9; ++j) f(); }",
                  EndlessLoops::repeating) ==
          "for (int i = 0; i < lockstep___repeats(N * 2); i++) { "
          "for (j = 1; j <= lockstep___repeats(9); ++j) f(); }");
    for (const char* loop :
         {"for (i = 0; i < N; ++i) a[i] = 0;", "for (i = 0; i < N; ++i) if (f()) break;",
          "for (i = 5; i < N; ++i) f();", "for (i = 0; i < N && go; ++i) f();",
          "for (i = 0; i < N; i += 2) f();", "for (i = 0; i < N; ++j) f();", "for (;;) f();",
          "for (x : xs) f();", "for ("}) {
        CHECK(counted(loop, EndlessLoops::repeating) == loop);
    }
}

}  // namespace
}  // namespace lockstep
