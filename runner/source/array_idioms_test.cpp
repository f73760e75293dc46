#include "source/array_idioms.hpp"

#include <doctest/doctest.h>

namespace lockstep {

TEST_CASE("a structure that ends in an array, or has an array of one, may extend it") {
    for (const char* source : {"struct list { int count; HANDLE items[1]; };",
                               "typedef struct { int count; char text[ANY]; } line;",
                               "class Name { char text[1]; void print(); };",
                               "struct alignas(64) row { union { int a[1]; char b[1]; }; };"}) {
        CHECK_MESSAGE(may_extend_arrays(source), source);
    }
    for (const char* source :
         {"static int slot[1];", "struct ring { int items[8]; int count; };",
          "struct item* first(void) { return items[1]; }", "struct pair both = { a[1], b[0] };",
          "class Box { int get() const { return items[1]; } };", "}} [1]"}) {
        CHECK_MESSAGE(!may_extend_arrays(source), source);
    }
}

TEST_CASE("only the address of a row's start is noted") {
    CHECK(row_address_lines("a;\nend = &grid[ROWS][0];\nend = &(s->grid[n[2]]\n[0]);") ==
          std::vector{2, 3, 4});
    for (const char* source :
         {"grid[ROWS][0] = 1;", "&grid[ROWS][1]", "&row[0]", "a && grid[n][0]", "&", "&a[1][0"}) {
        CHECK_MESSAGE(row_address_lines(source).empty(), source);
    }
}

}  // namespace lockstep
