#include "classroom/term/moment.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <regex>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lockstep::classroom {
namespace {

constexpr int minute = 60;
constexpr int hour = 60 * minute;
constexpr std::int64_t day = std::int64_t{24} * hour;

struct Date {
    int year;
    int month;
    int day;
};

[[noreturn]] void refuse(std::string_view text, std::string_view fault) {
    throw Error(fmt::format("is \"{}\", which {}; write it as 2026-03-01 23:59", text, fault));
}

int days_in(int year, int month) {
    constexpr std::array days = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days.at(month - 1) + (month == 2 && is_leap ? 1 : 0);
}

std::int64_t days_since_1970(const Date& date) {
    std::int64_t days = date.day - 1;
    for (int year = 1970; year < date.year; ++year) days += 337 + days_in(year, 2);
    for (int month = 1; month < date.month; ++month) days += days_in(date.year, month);
    return days;
}

/// With dots the day comes first everywhere. With slashes or dashes it depends on the country.
Date date_of(std::string_view text, const std::array<int, 3>& numbers, bool has_dots) {
    const auto [first, second, third] = numbers;
    if (first > 31) return {first, second, third};
    if (has_dots || first > 12 || first == second) return {third, second, first};
    if (second > 12) return {third, first, second};
    refuse(text, "could have the day or the month first");
}

}  // namespace

Moment parse_moment(std::string_view text) {
    static const std::regex shape(R"((\d{1,4})([-/.])(\d{1,2})\2(\d{1,4}))"
                                  R"((?:[t, ]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? *([ap]m)?)?)"
                                  R"( *(z|utc|([-+])(\d\d):?(\d\d)?)?)");
    constexpr std::size_t longest = 64;
    const std::string plain =
        to_lower(trim(replace_all(replace_all(text, "\u202F", " "), "\u00A0", " ")));
    std::smatch parts;
    if (plain.size() > longest || !std::regex_match(plain, parts, shape))
        refuse(text, "is not a date");
    const auto number = [&](int part, int otherwise = 0) {
        return parts[part].matched ? std::stoi(parts[part]) : otherwise;
    };
    const Date date = date_of(text, {number(1), number(3), number(4)}, parts[2] == ".");
    const int hours =
        parts[8].matched ? number(5) % 12 + (parts[8] == "pm" ? 12 : 0) : number(5, 23);
    if (date.year < 1970) refuse(text, "lacks a year of four digits");
    if (date.month < 1 || date.month > 12 || date.day < 1 ||
        date.day > days_in(date.year, date.month) || number(5) > 23 || number(6) > 59 ||
        number(7) > 59) {
        refuse(text, "is on no calendar or clock");
    }
    Moment moment;
    const int time_of_day = hours * hour + number(6, 59) * minute + number(7, 59);
    moment.seconds = days_since_1970(date) * day + time_of_day;
    if (parts[9].matched) {
        moment.offset = (number(11) * hour + number(12) * minute) * (parts[10] == "-" ? -1 : 1);
    }
    return moment;
}

std::string to_string(const Moment& moment) {
    std::string text = fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(moment.seconds));
    if (const auto offset = moment.offset) {
        const int minutes = std::abs(*offset) / minute;
        text += fmt::format(" {}{:02}:{:02}", *offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    }
    return text;
}

std::optional<int> days_late(const Moment& handed_in, const Moment& due) {
    std::int64_t late = handed_in.seconds - due.seconds;
    if (handed_in.offset) {
        if (!due.offset) return std::nullopt;
        late -= *handed_in.offset - *due.offset;
    }
    return static_cast<int>((std::max<std::int64_t>(late, 0) + day - 1) / day);
}

}  // namespace lockstep::classroom
