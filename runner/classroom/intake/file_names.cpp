#include "classroom/intake/file_names.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "platform/encoding.hpp"

namespace lockstep::intake {

std::optional<std::string> decoded_name(std::string_view bytes, const std::string& encoding) {
    if (is_valid_utf8(bytes)) return std::string(bytes);
    std::string name = decode_text(bytes, encoding);
    for (std::string_view rest = name; !rest.empty();) {
        const char32_t letter = take_code_point(rest);
        const bool is_control = letter >= 0x80 && letter < 0xA0;
        if (is_control || letter == replacement_character) return std::nullopt;
    }
    return name;
}

std::string spelled_name(std::string_view bytes) {
    std::string name;
    for (const char byte : bytes) {
        const auto value = static_cast<unsigned char>(byte);
        name += value < 0x80 && byte != '\\' ? std::string(1, byte) : fmt::format("%{:02X}", value);
    }
    return name;
}

}  // namespace lockstep::intake
