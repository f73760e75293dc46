#include "base/escape.hpp"

#include <fmt/format.h>

#include <cctype>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace lockstep {
namespace {

bool is_control(char32_t value) {
    return value < 0x20 || (value >= 0x7F && value <= 0x9F);
}

bool reorders_text(char32_t value) {
    return (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069);
}

std::string spelled_out(char32_t value) {
    const auto number = static_cast<unsigned>(value);
    return value < 0x100 ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number);
}

const char* entity_for(char32_t value) {
    switch (value) {
        case '&':
            return "&amp;";
        case '<':
            return "&lt;";
        case '>':
            return "&gt;";
        case '"':
            return "&quot;";
        case '\'':
            return "&#39;";
        case '\r':
            return "&#13;";
        default:
            return nullptr;
    }
}

}  // namespace

std::string terminal_safe(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        if (starts_with(text, "\r\n")) text.remove_prefix(1);
        const char32_t value = take_code_point(text);
        if ((is_control(value) && value != '\n' && value != '\t') || reorders_text(value)) {
            safe += spelled_out(value);
        } else {
            append_utf8(safe, value);
        }
    }
    return safe;
}

std::string terminal_safe_line(std::string_view text) {
    return replace_all(replace_all(terminal_safe(text), "\n", "\\n"), "\t", " ");
}

std::string escape_html(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const char32_t value = take_code_point(text);
        const bool forbidden =
            (value < 0x20 && value != '\n' && value != '\t') || value == 0xFFFE || value == 0xFFFF;
        if (const char* entity = entity_for(value)) {
            escaped += entity;
        } else {
            append_utf8(escaped, forbidden ? replacement_character : value);
        }
    }
    return escaped;
}

std::string percent_encode(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain =
            (byte < 0x80 && std::isalnum(byte) != 0) || contains("-._~/", {&letter, 1});
        encoded += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

std::string shell_quote(std::string_view word) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
        return std::string(word);
    }
    return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::string windows_quote(std::string_view word) {
    // MinGW programs expand wildcards that are not quoted.
    if (!word.empty() && word.find_first_of(" \t\n\v\"'*?") == std::string_view::npos) {
        return std::string(word);
    }
    std::string quoted = "\"";
    std::size_t backslashes = 0;  // They are special only in a run that ends at a quote.
    for (const char letter : word) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

}  // namespace lockstep
