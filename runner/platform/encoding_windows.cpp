#include "platform/encoding.hpp"
#include "platform/handle_windows.hpp"

namespace lockstep::detail {

std::string convert_to_utf8(std::string_view bytes, const Encoding& from) {
    if (bytes.empty()) return "";
    std::wstring wide;
    if (from.code_page == utf16_little.code_page || from.code_page == utf16_big.code_page) {
        const std::size_t high = from.code_page == utf16_big.code_page ? 0 : 1;
        for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
            wide += static_cast<wchar_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                         static_cast<unsigned char>(bytes[at + 1 - high]));
        }
        if (bytes.size() % 2 != 0) wide += L'\uFFFD';
        return narrow(wide);
    }
    const int size = static_cast<int>(bytes.size());
    wide.resize(size);
    wide.resize(MultiByteToWideChar(from.code_page, 0, bytes.data(), size, wide.data(), size));
    if (wide.empty()) throw_last_error(std::string("cannot read ") + from.name);
    return narrow(wide);
}

}  // namespace lockstep::detail
