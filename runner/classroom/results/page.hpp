// What the class page and the feedback pages share. They load nothing.
#pragma once

#include <string>
#include <string_view>

#include "classroom/marks.hpp"

namespace lockstep::classroom {

inline constexpr const char* results_style = "classroom/assets/results.css";

/// "7.5 / 10", or "needs review".
std::string describe_mark(std::optional<double> mark, double max_score);

/// The name and the id, or the id alone.
std::string describe_student(const intake::Student& student);

/// The id, on a feedback page, of a line of one exercise's source; or with no line, of the
/// exercise.
std::string anchor_of(const Report& report, const Place& place = {});

/// With numbers in the order of their values, and letter case aside: student2 before Student10.
bool is_naturally_before(std::string_view one, std::string_view other);

std::string_view describe_state(CheckState state);

}  // namespace lockstep::classroom
