// What the class page and the feedback pages share. They load nothing and run no script.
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

std::string_view describe_state(CheckState state);

}  // namespace lockstep::classroom
