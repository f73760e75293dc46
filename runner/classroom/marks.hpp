// From reports to marks. What Lockstep cannot judge has no mark at all, rather than a zero.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "classroom/assignment.hpp"
#include "classroom/intake/class_list.hpp"
#include "classroom/term/adjustments.hpp"
#include "findings/report.hpp"

namespace lockstep::classroom {

/// What a verdict was reached with. All are empty in a record from before they were kept.
struct Versions {
    std::string lockstep;
    std::string exercise;
    std::string compiler;
};

struct TaskResult {
    Report report;
    std::string file;  ///< the one that was graded, as the student calls it; empty if none was
    Versions versions{};
    std::string encoding{};
    std::vector<std::string> flags{};  ///< see likeness.hpp
    std::string reading{};             ///< see Lesson::reading_for
    bool machine_failed = false;       ///< the error is not the submission's fault

    // The rest is worked out whenever the reports are written.
    std::string repeat{};  ///< the command that gives this verdict again, in the results' folder
    int days_late = 0;
};

struct StudentResult {
    intake::Student student;
    std::vector<TaskResult> tasks;   ///< in the assignment's order
    std::vector<std::string> notes;  ///< about files that were left out
    /// By path, the bytes of what was graded: only from a Grader, and not from a ResultStore.
    std::map<std::string, std::string> files{};
    bool added = false;                     ///< by `grade --add`, so a regrade keeps it
    std::vector<std::string> supersedes{};  ///< hashes of the work that it was added in place of

    // The rest is worked out whenever the reports are written.
    std::vector<Adjustment> adjustments{};  ///< the last word last
    std::vector<std::string> same_as{};     ///< a few students whose work is like this
};

/// Those of all its tasks, each once.
std::vector<std::string> flags_of(const StudentResult& result);

/// Why a person has to look at this report; empty if it can be marked.
std::string review_reason(const Report& report);
std::string review_reason(const Assignment& assignment, const StudentResult& result);

/// What the checks alone give, to two decimal places.
std::optional<double> mark_of(const Task& task, const Report& report);
std::optional<double> automatic_mark(const Assignment& assignment, const StudentResult& result);

/// The instructor's mark if there is one, and otherwise the automatic one less any late penalty.
std::optional<double> mark_of(const Assignment& assignment, const StudentResult& result,
                              std::size_t task);
std::optional<double> mark_of(const Assignment& assignment, const StudentResult& result);

/// A line for each adjustment and penalty that the mark has had.
std::vector<std::string> describe_adjustments(const Assignment& assignment,
                                              const StudentResult& result);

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
