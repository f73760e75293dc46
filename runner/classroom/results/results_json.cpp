#include "classroom/results/results_json.hpp"

#include "findings/report_json.hpp"

namespace lockstep::classroom {
namespace {

Json task_json(const TaskResult& result) {
    Json json = to_json_value(result.report);
    if (result.report.verdict == Verdict::error || result.report.verdict == Verdict::inconclusive) {
        json["score"] = nullptr;
    }
    json["max_score"] = result.report.max_score;
    json["submitted_file"] = result.file;
    return json;
}

Json assignment_json(const Assignment& assignment, const StudentResult& result) {
    Json exercises = Json::array();
    for (std::size_t at = 0; at < result.tasks.size(); ++at) {
        Json exercise = task_json(result.tasks[at]);
        exercise["weight"] = mark_json(assignment.tasks[at].weight);
        exercise["weighted_score"] =
            mark_json(mark_of(assignment.tasks[at], result.tasks[at].report));
        exercises.push_back(std::move(exercise));
    }
    return Json::object({{"verdict", to_string(verdict_of(result))},
                         {"score", mark_json(mark_of(assignment, result))},
                         {"max_score", mark_json(assignment.max_score())},
                         {"exercises", exercises}});
}

}  // namespace

Json result_json(const Assignment& assignment, const StudentResult& result) {
    Json json =
        assignment.is_file ? assignment_json(assignment, result) : task_json(result.tasks.front());
    if (const std::string reason = review_reason(assignment, result); !reason.empty()) {
        json["review"] = reason;
    }
    if (!result.notes.empty()) {
        json["notes"] = result.notes;
    }
    return json;
}

Json student_json(const Assignment& assignment, const StudentResult& result) {
    Json json = Json::object(
        {{"id", result.student.id}, {"name", result.student.name}, {"late", result.student.late}});
    json.update(result_json(assignment, result));
    return json;
}

}  // namespace lockstep::classroom
