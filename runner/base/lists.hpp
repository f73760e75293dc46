#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace lockstep {

/// `words` is any container of texts, or a list in braces.
template <class Words = std::initializer_list<std::string_view>>
bool is_one_of(std::string_view word, const Words& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace lockstep
