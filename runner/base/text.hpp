#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view part);

bool is_digits(std::string_view text);

/// The number that `text` is, if it is nothing but digits and not too large.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number = 0;
    const bool fits =
        std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
    return fits && is_digits(text) ? std::optional(number) : std::nullopt;
}

/// `text` without the white space at either end.
std::string_view trim(std::string_view text);

/// `text` with its ASCII letters in lower case.
std::string to_lower(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines of `text`, without their LF or CRLF. A final line ending starts no new line.
std::vector<std::string_view> split_lines(std::string_view text);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates);

/// The end of an error about `word`: `; did you mean "NEAREST"?`, or else `otherwise`.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates,
                         const std::string& otherwise = "");

}  // namespace lockstep
