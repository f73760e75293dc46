#include "classroom/results/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace lockstep::classroom {

std::string describe_mark(std::optional<double> mark, double max_score) {
    return mark ? format_mark(*mark) + " / " + format_mark(max_score) : "needs review";
}

std::string describe_student(const intake::Student& student) {
    return student.name.empty() || starts_with(student.id, student.name)
               ? student.id
               : fmt::format("{} ({})", student.name, student.id);
}

std::string anchor_of(const Report& report, const Place& place) {
    for (std::size_t file = 0; file < report.sources.size(); ++file) {
        if (!place.known() || report.sources[file].name != place.file) continue;
        return fmt::format("{}-{}-L{}", report.exercise, file + 1, place.line);
    }
    return report.exercise;
}

bool is_naturally_before(std::string_view one, std::string_view other) {
    const auto key_of = [](std::string_view text) {
        std::string key;
        while (!text.empty()) {
            const std::string_view number = text.substr(0, text.find_first_not_of("0123456789"));
            key += number.empty() ? to_lower(text.substr(0, 1)) : fmt::format("{:0>20}", number);
            text.remove_prefix(std::max<std::size_t>(number.size(), 1));
        }
        return key;
    };
    return std::pair(key_of(one), one) < std::pair(key_of(other), other);
}

std::string_view describe_state(CheckState state) {
    constexpr std::string_view names[] = {"passed", "failed", "undecided"};
    return names[static_cast<int>(state)];
}

}  // namespace lockstep::classroom
