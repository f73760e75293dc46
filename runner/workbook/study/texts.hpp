// What the commands and the loop both show.
#pragma once

#include <string>
#include <vector>

#include "course/phrasebook.hpp"
#include "text/styled.hpp"
#include "workbook/study/study.hpp"

namespace lockstep::workbook {

/// The hints that have been taken, and what is left.
std::vector<Line> lay_out_hints(const Study& study, const Exercise& exercise, int width);

/// The solution as a diff against the learner's file, then its explanation. A model answer in
/// prose is shown whole.
std::vector<Line> lay_out_solution(const Study& study, const Exercise& exercise, int width);

/// A tick, a dot, or a space: one column wide.
Span mark_of(Standing standing);

std::vector<Line> lay_out_phrase(const PhrasebookRow& row, const Course& course, int width);

}  // namespace lockstep::workbook
