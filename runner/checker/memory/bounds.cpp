#include "checker/memory/bounds.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "checker/engine/calls.hpp"
#include "checker/engine/failure.hpp"
#include "checker/engine/recorder.hpp"

namespace lockstep::checker {
namespace {

/// The layouts of these two are GCC's.
struct TypeDescription {
    std::uint16_t kind;
    std::uint16_t width_and_sign;  ///< of an integer: twice the log of its bits, and 1 if signed
    char first_letter;

    [[nodiscard]] std::string_view name() const { return &first_letter; }
};

struct Subscript {
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
    const TypeDescription* array;
    const TypeDescription* index;
};

std::int64_t value_of(const TypeDescription& type, std::uint64_t passed) {
    const unsigned bits = 1U << (type.width_and_sign >> 1);
    if (bits > 64) return *reinterpret_cast<const std::int64_t*>(passed);
    const bool is_signed = (type.width_and_sign & 1) != 0;
    const std::uint64_t raised = passed << (64 - bits);
    return is_signed ? static_cast<std::int64_t>(raised) >> (64 - bits)
                     : static_cast<std::int64_t>(raised >> (64 - bits));
}

/// 3, for `'int [3][4]'`. Nothing for an array of variable length, nor, with GCC 14, of length 0.
std::optional<std::int64_t> length_of(std::string_view type) {
    type.remove_prefix(std::min(type.find('[') + 1, type.size()));
    std::int64_t length = 0;
    if (std::from_chars(type.data(), type.data() + type.size(), length).ec != std::errc())
        return std::nullopt;
    return length;
}

/// The entry for `line` in a list that ends in 0, or else that 0.
const std::uint32_t* find_line(const std::uint32_t* listed, std::uint32_t line) {
    while (*listed != 0 && *listed != line) ++listed;
    return listed;
}

/// Whether its allocation bounds the array instead.
bool may_be_extended(const Subscript& subscript, std::optional<std::int64_t> length) {
    if (length > 1) return false;
    if (array_idioms->has_unread_files != 0) return true;
    if (length) return array_idioms->may_extend_arrays != 0;
    return *find_line(find_line(array_idioms->lines, 0) + 1, subscript.line) != 0;
}

bool is_idiom(const Subscript& subscript, std::int64_t index, std::optional<std::int64_t> length) {
    if (index >= 0 && may_be_extended(subscript, length)) return true;
    const bool has_rows = subscript.array->name().find("][") != std::string_view::npos;
    return has_rows && index == length && *find_line(array_idioms->lines, subscript.line) != 0;
}

}  // namespace

LOCKSTEP_EXPORT void lockstep___ubsan_handle_out_of_bounds(const void* details,
                                                           std::uint64_t passed) {
    const auto& subscript = *static_cast<const Subscript*>(details);
    const std::int64_t index = value_of(*subscript.index, passed);
    const std::optional<std::int64_t> length = length_of(subscript.array->name());
    if (is_idiom(subscript, index, length)) return;

    const Thread& thread = enter("", Dialect::neither, Family::pure);
    const std::string use =
        "uses index " + std::to_string(index) +
        (length ? " of an array of " + std::to_string(*length) : ", which is outside its array");
    if (run.recorder != nullptr) run.recorder->add_evidence(site_id(thread.site), nullptr, use);
    fail(FindingKind::crash, mention(thread) + " " + use);
}

}  // namespace lockstep::checker
