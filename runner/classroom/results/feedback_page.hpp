#pragma once

#include <string>

#include "classroom/marks.hpp"

namespace lockstep::classroom {

/// The page to return to one student: marks, what to fix, checks, timelines and source. It says
/// nothing of hidden checks or of flags.
std::string feedback_page(const Assignment& assignment, const StudentResult& result);

/// A <table> of checks, with neither blank lines nor styles of its own, so Markdown can hold it.
std::string checks_table(const Task& task, const Report& report);

}  // namespace lockstep::classroom
