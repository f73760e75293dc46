#include "source/array_idioms.hpp"

#include <doctest/doctest.h>

namespace lockstep {

TEST_CASE("a structure that ends in an array, or has an array of one, may extend it") {
    for (const char* source : {"struct list { int count; HANDLE items[1]; };",
                               "typedef struct { int count; char text[ANY]; } line;",
                               "class Name { char text[1]; void print(); };",
                               "struct alignas(64) row { union { int a[1]; char b[1]; }; };"}) {
        CHECK_MESSAGE(!extensible_members(source).empty(), source);
    }
    for (const char* source :
         {"static int slot[1];", "struct ring { int items[8]; int count; };",
          "struct item* first(void) { return items[1]; }", "struct pair both = { a[1], b[0] };",
          "class Box { int get() const { return items[1]; } };", "}} [1]"}) {
        CHECK_MESSAGE(extensible_members(source).empty(), source);
    }
}

TEST_CASE("the uses of such a member are found, through macros and across lines") {
    const char* const source =
        "struct line { int seen[4]; char text[0]; };\n"
        "#define AT(p, i) p->text[i]\n"
        "a = p->text\n[n];\n"
        "b = p->seen[n];\n"
        "c = AT(p, n);";
    CHECK(extensible_members(source) == std::vector<std::string>{"text"});
    CHECK(macros_using(source, {"text"}) == std::vector<std::string>{"AT"});
    CHECK(lines_using(source, {"text", "AT"}) == std::vector{1, 3, 4, 6});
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
