// From reports to marks. What Lockstep cannot judge has no mark at all, rather than a zero.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "classroom/assignment.hpp"
#include "classroom/intake/class_list.hpp"
#include "findings/report.hpp"

namespace lockstep::classroom {

struct TaskResult {
    Report report;
    std::string file;  ///< the one that was graded, as the student calls it; empty if none was
};

struct StudentResult {
    intake::Student student;
    std::vector<TaskResult> tasks;   ///< in the assignment's order
    std::vector<std::string> notes;  ///< about files that were left out
};

/// Why a person has to look at this report; empty if it can be marked.
std::string review_reason(const Report& report);
std::string review_reason(const Assignment& assignment, const StudentResult& result);

/// To two decimal places.
std::optional<double> mark_of(const Task& task, const Report& report);
std::optional<double> mark_of(const Assignment& assignment, const StudentResult& result);

/// The first that any task has of error, inconclusive, fail and pass.
Verdict verdict_of(const StudentResult& result);

enum class CheckState { passed, failed, undecided };

struct CheckMark {
    std::string name;
    std::string topic;
    CheckState state = CheckState::undecided;
    double earned = 0;
    double worth = 0;
    bool hidden = false;
    const Finding* finding = nullptr;  ///< into the report; a compile error is every check's
};

/// A report without checks, such as an error, gets one that stands for the whole task.
std::vector<CheckMark> check_marks(const Task& task, const Report& report);

/// A copy that says nothing of what hidden checks are called or what they found.
Report without_hidden(const Task& task, Report report);

/// What to tell the author of an exercise whose starter got this report, with points in it.
std::string starter_earns_text(const Report& starter);

double round_mark(double mark);

/// "7" or "7.25".
std::string format_mark(double mark);
Json mark_json(std::optional<double> mark);

}  // namespace lockstep::classroom
