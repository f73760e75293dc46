#include "platform/browser.hpp"

#include <fmt/format.h>

#include <cctype>

#include "base/text.hpp"

namespace lockstep {

std::string file_address(const std::filesystem::path& file) {
    const std::string path = std::filesystem::absolute(file).generic_u8string();
    std::string address = starts_with(path, "/") ? "file://" : "file:///";
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        const bool is_plain = std::isalnum(byte) != 0 || contains("/:.-_", std::string_view(&c, 1));
        address += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return address;
}

}  // namespace lockstep
