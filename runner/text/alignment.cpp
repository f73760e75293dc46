#include "text/alignment.hpp"

#include <algorithm>
#include <utility>

namespace lockstep {
namespace {

using Items = std::vector<std::string_view>;
using Match = std::pair<std::size_t, std::size_t>;

/// Past this, the lists are simply set side by side.
constexpr std::size_t largest_table = 4'000'000;

std::vector<Match> longest_common_subsequence(const Items& left, const Items& right) {
    if (left.size() * right.size() > largest_table) return {};
    // length[l][r] is that of the lists from l and from r onwards.
    std::vector<std::vector<int>> length(left.size() + 1, std::vector<int>(right.size() + 1));
    for (std::size_t l = left.size(); l-- > 0;) {
        for (std::size_t r = right.size(); r-- > 0;) {
            length[l][r] = left[l] == right[r] ? length[l + 1][r + 1] + 1
                                               : std::max(length[l + 1][r], length[l][r + 1]);
        }
    }
    std::vector<Match> matches;
    for (std::size_t l = 0, r = 0; l < left.size() && r < right.size();) {
        if (left[l] == right[r]) {
            matches.emplace_back(l++, r++);
        } else if (length[l + 1][r] >= length[l][r + 1]) {
            ++l;
        } else {
            ++r;
        }
    }
    return matches;
}

}  // namespace

std::vector<AlignedRow> align(const Items& left, const Items& right) {
    std::vector<AlignedRow> rows;
    std::size_t l = 0;
    std::size_t r = 0;
    const auto add_rows_up_to = [&](std::size_t left_end, std::size_t right_end) {
        while (l < left_end || r < right_end) {
            AlignedRow& row = rows.emplace_back();
            if (l < left_end) row.left = l++;
            if (r < right_end) row.right = r++;
        }
    };
    for (const auto& [left_index, right_index] : longest_common_subsequence(left, right)) {
        add_rows_up_to(left_index, right_index);
        rows.push_back({l++, r++});
    }
    add_rows_up_to(left.size(), right.size());
    return rows;
}

}  // namespace lockstep
