// The one place where bytes become text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// A text file as UTF-8 with LF; lines keep their numbers. UTF-8 and UTF-16, with or without a byte
/// order mark, are known by their bytes. Anything else is in `encoding`, or with none is read as
/// Windows-1252. Throws Error only as require_encoding does.
std::string decode_text(std::string_view bytes, const std::string& encoding = "");

/// Whether decode_text has to be told what these bytes are.
bool is_in_a_code_page(std::string_view bytes);

std::vector<std::string> encoding_names();

/// Throws Error unless `name` is empty or, letter case and punctuation aside, an encoding's.
void require_encoding(const std::string& name);

namespace detail {

struct Encoding {
    const char* name;
    unsigned code_page;  ///< Windows' number for it
    const char* iconv_name;
};

constexpr Encoding utf16_little{"utf-16", 1200, "UTF-16LE"};
constexpr Encoding utf16_big{"utf-16be", 1201, "UTF-16BE"};

/// By the system's converter. What is no character is replaced.
std::string convert_to_utf8(std::string_view bytes, const Encoding& from);

}  // namespace detail
}  // namespace lockstep
