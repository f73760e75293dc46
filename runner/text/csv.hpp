// Comma-separated values, as spreadsheets and learning platforms really write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

using CsvRow = std::vector<std::string>;

struct Csv {
    std::vector<CsvRow> rows;
    char separator = ',';
    bool byte_order_mark = false;  ///< without one, Excel does not take the file for UTF-8
};

/// `encoding` is as for decode_text. Finds the separator: a comma, semicolon, tab or bar. Throws
/// Error, with a message about "it", if the bytes are not such a table.
Csv parse_csv(std::string_view bytes, const std::string& encoding = "");

/// UTF-8 with CRLF. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
std::string format_csv(const Csv& table);

}  // namespace lockstep
