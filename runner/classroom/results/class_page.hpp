#pragma once

#include <string>

#include "classroom/results/class_summary.hpp"

namespace lockstep::classroom {

/// The instructor's page: who needs review, the scores, the commonest mistakes, and every student.
std::string class_page(const ClassSummary& summary);

}  // namespace lockstep::classroom
