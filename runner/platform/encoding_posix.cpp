#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "platform/encoding.hpp"

namespace lockstep::detail {

std::string convert_to_utf8(std::string_view bytes, const Encoding& from) {
    iconv_t opened = iconv_open("UTF-8", from.iconv_name);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw Error(std::string("this system's iconv cannot read ") + from.name);
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    const bool is_utf16 =
        from.code_page == utf16_little.code_page || from.code_page == utf16_big.code_page;
    std::string text;
    // With no input, it gives up a letter that it held back in case an accent followed.
    const auto convert = [&](char** input, std::size_t* left) {
        std::array<char, 4096> buffer;
        char* output = buffer.data();
        std::size_t room = buffer.size();
        const bool stuck = iconv(opened, input, left, &output, &room) == SIZE_MAX && errno != E2BIG;
        text.append(buffer.data(), output);
        return !stuck;
    };
    while (!bytes.empty()) {
        char* input = const_cast<char*>(bytes.data());
        std::size_t left = bytes.size();
        if (!convert(&input, &left)) {
            append_utf8(text, replacement_character);
            left -= std::min<std::size_t>(left, is_utf16 ? 2 : 1);
        }
        bytes.remove_prefix(bytes.size() - left);
    }
    convert(nullptr, nullptr);
    return to_valid_utf8(text);  // glibc's UTF-8 goes past U+10FFFF.
}

}  // namespace lockstep::detail
