#include "text/alignment.hpp"

#include <dtl/dtl.hpp>

namespace lockstep {

std::vector<AlignedRow> align(const std::vector<std::string_view>& left,
                              const std::vector<std::string_view>& right) {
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
    dtl::Diff<std::string_view> diff(left, right);
    diff.compose();
    std::size_t left_at = 0;
    std::size_t right_at = 0;
    for (const auto& [item, edit] : diff.getSes().getSequence()) {
        if (edit.type == dtl::SES_COMMON) {
            add_rows_up_to(left_at, right_at);
            rows.push_back({l++, r++});
        }
        left_at += edit.type != dtl::SES_ADD ? 1 : 0;
        right_at += edit.type != dtl::SES_DELETE ? 1 : 0;
    }
    add_rows_up_to(left.size(), right.size());
    return rows;
}

}  // namespace lockstep
