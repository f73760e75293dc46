// What the class page and the feedback pages share. They load nothing and run no script.
#pragma once

#include <string>
#include <string_view>

#include "classroom/marks.hpp"

namespace lockstep::classroom {

/// `title` is text; `body` and `extra_css` are markup.
std::string html_page(std::string_view title, std::string_view body,
                      std::string_view extra_css = {});

/// "7.5 / 10", or "needs review".
std::string describe_mark(std::optional<double> mark, double max_score);

/// The name and the id, or the id alone.
std::string describe_student(const intake::Student& student);

std::string_view describe_state(CheckState state);

/// `text` for one segment of a URI's path, or for several if it has slashes.
std::string percent_encode(std::string_view text);

}  // namespace lockstep::classroom
