#include "source/traps.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"

namespace lockstep {
namespace {

/// With X trapped on the first line, and without spaces.
std::string trapped(std::string_view source) {
    return replace_all(replace_all(with_traps(source, {{"X", 1}}), "lockstep___lacks(\"X\");", "@"),
                       " ", "");
}

TEST_CASE("a trap takes its statement and the rest of the block") {
    CHECK(trapped("void f() { a(); X x;\nuse(x); }") == "voidf(){a();@\n}");
    CHECK(trapped("void f() { if (a) { b(); X(); } c(); }") == "voidf(){if(a){b();@}c();}");
    CHECK(trapped("void f() { a(); if (b) {} else X(); }") == "voidf(){a();@}");
    CHECK(trapped("void f() { a(); do {} while (X); }") == "voidf(){a();@}");
    CHECK(trapped("void f() { a(); int b[] = {1, X}; }") == "voidf(){a();@}");
}

TEST_CASE("no label is left that would lead past a trap") {
    CHECK(trapped("void f() { a(); switch (b) { case 1: X(); case 2: c(); } }") ==
          "voidf(){a();@}");
    CHECK(trapped("void f() { goto out; X(); out: ; }") == "voidf(){@}");
}

TEST_CASE("what is outside a function cannot be trapped") {
    CHECK(trapped("struct S { X x; }; X y;") == "structS{Xx;};Xy;");
}

}  // namespace
}  // namespace lockstep
