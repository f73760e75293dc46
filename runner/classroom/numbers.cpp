#include "classroom/numbers.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace lockstep::classroom {
namespace {

/// That of the first number with one or two decimals.
std::optional<char> shown_mark(const Csv& table) {
    for (const CsvRow& row : table.rows) {
        for (const std::string& cell : row) {
            const std::string_view text = trim(cell);
            const std::size_t point = text.find_first_of(".,");
            if (point != std::string_view::npos && text.size() - point <= 3 &&
                is_digits(text.substr(0, point)) && is_digits(text.substr(point + 1))) {
                return text[point];
            }
        }
    }
    return std::nullopt;
}

/// Whether the last point or comma of `number`, which is at `last`, only groups digits.
bool groups_digits(const std::string& number, std::size_t last, const Csv& table) {
    const char mark = number[last];
    if (number.find(mark) != last) return true;
    const bool could_group = number.find_first_of(".,") == last && last >= 1 && last <= 3 &&
                             number[0] != '0' && number.size() - last == 4;
    if (!could_group) return false;
    if (const auto shown = shown_mark(table)) return mark != *shown;
    if (mark == table.separator) return true;
    throw Error(fmt::format("\"{}\" is ambiguous: it could mean {} or {}; write one of those",
                            number, replace_all(number, std::string(1, mark), ""),
                            std::strtod(replace_all(number, ",", ".").c_str(), nullptr)));
}

}  // namespace

char decimal_mark(const Csv& table) {
    return shown_mark(table).value_or(table.separator == ';' ? ',' : '.');
}

std::optional<double> read_number(std::string_view text, const Csv& table) {
    if (contains(to_lower(text), "e+")) {  // as in 1.00E+02
        const std::string number = replace_all(trim(text), ",", ".");
        char* end = nullptr;
        const double value = std::strtod(number.c_str(), &end);
        return *end == '\0' && value >= 0 ? std::optional(value) : std::nullopt;
    }
    std::string number = in_plain_forms(text);
    for (const char* grouping : {" ", "'", "\u2019"}) {
        number = replace_all(number, grouping, "");
    }
    const auto digits_of = [](std::string_view part) {
        return replace_all(replace_all(part, ",", ""), ".", "");
    };
    if (!is_digits(digits_of(number))) return std::nullopt;
    const std::size_t last = number.find_last_of(".,");
    const bool is_whole = last == std::string::npos || groups_digits(number, last, table);
    number = is_whole ? digits_of(number)
                      : digits_of(number.substr(0, last)) + "." + number.substr(last + 1);
    return std::strtod(number.c_str(), nullptr);
}

}  // namespace lockstep::classroom
