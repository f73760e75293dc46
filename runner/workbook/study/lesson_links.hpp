#pragma once

#include "course/course.hpp"
#include "findings/html_report.hpp"

namespace lockstep::workbook {

/// Finds the section of a lesson that has the topic in its heading or else mentions it most.
LessonFinder lesson_finder(const Course& course);

}  // namespace lockstep::workbook
