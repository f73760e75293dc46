#pragma once

#include "base/json.hpp"
#include "classroom/marks.hpp"

namespace lockstep::classroom {

/// For one exercise, its check report; for an assignment file, the totals and "exercises", a list
/// of check reports. A score that would be a guess is null.
Json result_json(const Assignment& assignment, const StudentResult& result);

/// The same, after who the student is.
Json student_json(const Assignment& assignment, const StudentResult& result);

}  // namespace lockstep::classroom
