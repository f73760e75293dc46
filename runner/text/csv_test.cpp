#include "text/csv.hpp"

#include <doctest/doctest.h>

#include <random>

namespace lockstep {
namespace {

TEST_CASE("a table reads the same however it was saved") {
    const std::vector<CsvRow> rows{{"Name", "ID"}, {"Müller, Zoë", "7"}};
    for (const char* saved : {
             "Name,ID\n\"Müller, Zoë\",7\n",
             "Name,ID\r\n\"Müller, Zoë\",7",
             "Name,ID\r\"Müller, Zoë\",7\r",
             "\xEF\xBB\xBF\"Name\",\"ID\"\n\"Müller, Zoë\",\"7\"\n",
             "Name;ID\nMüller, Zoë;7\n",
             "Name\tID\nM\xFCller, Zo\xEB\t7\n",
             "sep=;\r\nName;ID\r\nMüller, Zoë;7\r\n",
         }) {
        CAPTURE(saved);
        CHECK(parse_csv(saved).rows == rows);
    }
}

TEST_CASE("what is not a table is refused by its cause") {
    CHECK_THROWS_WITH(parse_csv("ID,Name\n1,\"Ann\n2,Bo\n"),
                      "a quotation mark in row 2 is never closed");
    CHECK_THROWS_WITH(parse_csv("PK\3\4"), "it is a spreadsheet workbook; save it as CSV");
}

TEST_CASE("no cell is a live formula, and numbers stay numbers") {
    const Csv table{{{"=1+1", " @SUM(A1)", "+cmd", "-2+3", "-2.5", "-", "a=b"}}};
    CHECK(format_csv(table) == "'=1+1,' @SUM(A1),'+cmd,'-2+3,-2.5,-,a=b\r\n");
}

TEST_CASE("any cells survive being written and read") {
    constexpr std::string_view alphabet = "ab ,;|\t\"\n";
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        Csv table{std::vector<CsvRow>(4, CsvRow(3)), ",;\t"[round % 3]};
        for (CsvRow& row : table.rows) {
            for (std::string& cell : row) {
                while (random() % 4 != 0) {
                    cell += alphabet[random() % alphabet.size()];
                }
            }
        }
        table.rows[0] = {"a", "b", "c"};
        REQUIRE(parse_csv(format_csv(table)).rows == table.rows);
    }
}

}  // namespace
}  // namespace lockstep
