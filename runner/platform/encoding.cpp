#include "platform/encoding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace lockstep {
namespace {

using detail::convert_to_utf8;
using detail::Encoding;

constexpr Encoding western{"windows-1252", 1252, "CP1252"};

// Microsoft's variants: in iconv's own SHIFT_JIS, a backslash is a yen sign.
// clang-format off
constexpr Encoding encodings[] = {
    {"utf-8", 65001, "UTF-8"},        detail::utf16_little,             detail::utf16_big,
    {"shift-jis", 932, "CP932"},      {"gbk", 936, "CP936"},            {"gb2312", 936, "CP936"},
    {"euc-kr", 949, "CP949"},         {"big5", 950, "CP950"},           {"euc-jp", 20932, "EUC-JP"},
    {"windows-874", 874, "CP874"},    {"windows-1250", 1250, "CP1250"}, {"windows-1251", 1251, "CP1251"},
    western,                          {"windows-1253", 1253, "CP1253"}, {"windows-1254", 1254, "CP1254"},
    {"windows-1255", 1255, "CP1255"}, {"windows-1256", 1256, "CP1256"}, {"windows-1257", 1257, "CP1257"},
    {"windows-1258", 1258, "CP1258"}, {"cp437", 437, "CP437"},          {"cp850", 850, "CP850"},
    {"cp866", 866, "CP866"},          {"koi8-r", 20866, "KOI8-R"},      {"latin1", 1252, "CP1252"},
    {"iso-8859-1", 1252, "CP1252"},   {"iso-8859-2", 28592, "ISO-8859-2"},
    {"iso-8859-15", 28605, "ISO-8859-15"}};
// clang-format on

std::string folded(std::string_view name) {
    return replace_all(replace_all(replace_all(to_lower(name), "-", ""), "_", ""), "windows", "cp");
}

const Encoding& encoding_named(const std::string& name) {
    for (const Encoding& encoding : encodings) {
        if (folded(name) == folded(encoding.name) ||
            folded(name) == fmt::format("cp{}", encoding.code_page)) {
            return encoding;
        }
    }
    throw Error(fmt::format("there is no encoding \"{}\"; choose from {}", name,
                            fmt::join(encoding_names(), ", ")));
}

/// Without a mark: source code is mostly ASCII, so one byte of most pairs is zero.
const Encoding* utf16_of(std::string_view bytes) {
    if (starts_with(bytes, "\xFF\xFE")) return &detail::utf16_little;
    if (starts_with(bytes, "\xFE\xFF")) return &detail::utf16_big;
    const std::size_t pairs = std::min<std::size_t>(bytes.size() / 2, 2048);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < pairs * 2; ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
    if (zeros[1] * 3 > pairs && zeros[0] * 8 < zeros[1]) return &detail::utf16_little;
    if (zeros[0] * 3 > pairs && zeros[1] * 8 < zeros[0]) return &detail::utf16_big;
    return nullptr;
}

/// A file that two editors saved may be partly UTF-8. Stored fingerprints depend on this reading.
std::string from_western(std::string_view bytes) {
    std::array<std::string, 256> known;
    std::string text;
    while (!bytes.empty()) {
        if (const auto value = take_valid_code_point(bytes)) {
            append_utf8(text, *value);
            continue;
        }
        std::string& letter = known[static_cast<unsigned char>(bytes[0])];
        if (letter.empty()) letter = convert_to_utf8(bytes.substr(0, 1), western);
        text += letter;
        bytes.remove_prefix(1);
    }
    return text;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
    if (const Encoding* utf16 = utf16_of(bytes)) return convert_to_utf8(bytes, *utf16);
    if (is_valid_utf8(bytes)) return std::string(bytes);
    return encoding.empty() ? from_western(bytes)
                            : convert_to_utf8(bytes, encoding_named(encoding));
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& encoding) {
    std::string text = to_utf8(bytes, encoding);
    std::size_t marks = 0;
    while (text.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
    text.erase(0, marks);
    if (!contains(text, "\r")) return text;
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

bool is_in_a_code_page(std::string_view bytes) {
    return utf16_of(bytes) == nullptr && !is_valid_utf8(bytes);
}

std::vector<std::string> encoding_names() {
    std::vector<std::string> names;
    for (const Encoding& encoding : encodings) names.emplace_back(encoding.name);
    return names;
}

void require_encoding(const std::string& name) {
    if (!name.empty()) encoding_named(name);
}

}  // namespace lockstep
