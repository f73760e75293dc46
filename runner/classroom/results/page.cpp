#include "classroom/results/page.hpp"

#include <fmt/core.h>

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

std::string_view describe_state(CheckState state) {
    switch (state) {
        case CheckState::passed:
            return "passed";
        case CheckState::failed:
            return "failed";
        case CheckState::undecided:
            break;
    }
    return "undecided";
}

}  // namespace lockstep::classroom
