#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace lockstep {

/// `words` is any container of texts, or a list in braces.
template <class Words = std::initializer_list<std::string_view>>
bool is_one_of(std::string_view word, const Words& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// What `make`, a function or a pointer to a member, gives for each item.
template <class Items, class Make>
auto mapped(const Items& items, Make make) {
    std::vector<std::decay_t<std::invoke_result_t<Make, const typename Items::value_type&>>> made;
    made.reserve(items.size());
    for (const auto& item : items) made.push_back(std::invoke(make, item));
    return made;
}

/// The first item whose member `key` is `value`, or null.
template <class Items, class Key, class Value>
auto* find_by(Items& items, Key key, const Value& value) {
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const auto& item) { return item.*key == value; });
    return found == items.end() ? nullptr : &*found;
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

template <class Item>
void add_once(std::vector<Item>& items, const typename std::vector<Item>::value_type& item) {
    if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(item);
}

/// The index of `name`: a number, or a value of an enumeration that is in the order of `names`.
template <class Index, class Names>
std::optional<Index> place_among(std::string_view name, const Names& names) {
    const auto place = std::find(names.begin(), names.end(), name) - names.begin();
    if (names.begin() + place == names.end()) return std::nullopt;
    return static_cast<Index>(place);
}

}  // namespace lockstep
