#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace lockstep {

/// `words` is any container of texts, or a list in braces.
template <class Words = std::initializer_list<std::string_view>>
bool is_one_of(std::string_view word, const Words& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// The enumerator called `name`, where `names` are in the order of the enumeration.
template <class Enum, class Names>
std::optional<Enum> parse_enum(std::string_view name, const Names& names) {
    const auto place = std::find(names.begin(), names.end(), name) - names.begin();
    if (names.begin() + place == names.end()) return std::nullopt;
    return static_cast<Enum>(place);
}

}  // namespace lockstep
