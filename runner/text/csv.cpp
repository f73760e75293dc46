#include "text/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "platform/encoding.hpp"

namespace lockstep {
namespace {

struct Parse {
    std::vector<CsvRow> rows;
    std::size_t open_quote_row = 0;  ///< counted from 1, if a quotation mark is never closed
};

/// Reads the quoted text that starts at `at`, and moves past it. False if it has no end.
bool read_quoted(std::string_view text, std::size_t& at, std::string& cell) {
    cell.clear();
    while (true) {
        const std::size_t close = text.find('"', at + 1);
        if (close == std::string_view::npos) {
            return false;
        }
        cell += text.substr(at + 1, close - at - 1);
        at = close + 1;
        if (at == text.size() || text[at] != '"') {
            return true;
        }
        cell += '"';
    }
}

Parse parse_with(std::string_view text, char separator) {
    Parse parse;
    CsvRow row(1);
    for (std::size_t at = 0; at < text.size();) {
        const char next = text[at];
        if (next == '"' && trim(row.back()).empty()) {
            if (!read_quoted(text, at, row.back())) {
                parse.open_quote_row = parse.rows.size() + 1;
                return parse;
            }
            continue;
        }
        ++at;
        if (next == separator) {
            row.emplace_back();
        } else if (next == '\n') {
            parse.rows.push_back(std::exchange(row, CsvRow(1)));
        } else {
            row.back() += next;
        }
    }
    if (row != CsvRow(1)) {
        parse.rows.push_back(std::move(row));
    }
    return parse;
}

/// The right separator gives many rows of one width; a comma inside "Doe, Jane" gives fewer,
/// because the header lacks it.
std::pair<std::size_t, std::size_t> regularity(const std::vector<CsvRow>& rows) {
    std::map<std::size_t, std::size_t> rows_of_width;
    std::pair<std::size_t, std::size_t> best{0, 0};
    for (const CsvRow& row : rows) {
        if (row.size() > 1) {
            best = std::max(best, {++rows_of_width[row.size()], row.size()});
        }
    }
    return best;
}

char find_separator(std::string_view text) {
    char best = ',';
    std::pair<std::size_t, std::size_t> best_regularity{0, 0};
    for (const char separator : {'\t', ';', ',', '|'}) {
        const auto found = regularity(parse_with(text, separator).rows);
        if (found > best_regularity) {
            best = separator;
            best_regularity = found;
        }
    }
    return best;
}

bool is_formula(std::string_view cell) {
    const std::string_view text = trim(cell);
    if (text.empty() || !contains("=+-@", text.substr(0, 1))) {
        return false;
    }
    const bool is_signed_number =
        (text[0] == '-' || text[0] == '+') &&
        text.find_first_not_of("0123456789.,", 1) == std::string_view::npos;
    return !is_signed_number;
}

/// No Western name has three accented letters in a row.
bool has_foreign_word(std::string_view bytes) {
    int run = 0;
    while (!bytes.empty() && run < 3) {
        const std::size_t before = bytes.size();
        const bool is_high = static_cast<unsigned char>(bytes[0]) >= 0x80;
        take_code_point(bytes);
        run = is_high ? run + (before - bytes.size() == 1 ? 1 : 0) : 0;
    }
    return run == 3;
}

std::string format_cell(const std::string& cell) {
    const std::string text = is_formula(cell) ? "'" + cell : cell;
    // Every separator is quoted, since the spreadsheet that opens the file may assume another.
    const bool needs_quotes = text.find_first_of(",;|\t\"\r\n") != std::string::npos;
    return needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text;
}

}  // namespace

Csv parse_csv(std::string_view bytes, const std::string& encoding) {
    if (starts_with(bytes, "PK\3\4") || starts_with(bytes, "\xD0\xCF\x11\xE0")) {
        throw Error("it is a spreadsheet workbook; save it as CSV");
    }
    if (encoding.empty() && is_in_a_code_page(bytes) && has_foreign_word(bytes)) {
        throw Error(
            "it is neither Unicode nor Windows-1252; save it as UTF-8, or give --encoding, such as "
            "cp1251 or shift-jis");
    }
    const std::string decoded = decode_text(bytes, encoding);
    std::string_view text = decoded;
    Csv table;
    table.byte_order_mark = starts_with(bytes, "\xEF\xBB\xBF") || !is_valid_utf8(bytes);
    const std::string_view first_line = text.substr(0, text.find('\n'));
    if (first_line.size() == 5 && starts_with(to_lower(first_line), "sep=")) {  // Excel's hint
        table.separator = first_line[4];
        text.remove_prefix(std::min(first_line.size() + 1, text.size()));
    } else {
        table.separator = find_separator(text);
    }
    Parse parse = parse_with(text, table.separator);
    if (parse.open_quote_row != 0) {
        throw Error(
            fmt::format("a quotation mark in row {} is never closed", parse.open_quote_row));
    }
    table.rows = std::move(parse.rows);
    return table;
}

std::string format_csv(const Csv& table) {
    std::string text = table.byte_order_mark ? "\xEF\xBB\xBF" : "";
    for (const CsvRow& row : table.rows) {
        const CsvRow cells = mapped(row, format_cell);
        text += fmt::format("{}\r\n", fmt::join(cells, std::string(1, table.separator)));
    }
    return text;
}

}  // namespace lockstep
