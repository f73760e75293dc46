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
    if (!result.versions.exercise.empty()) {
        json["versions"] = {{"lockstep", result.versions.lockstep},
                            {"exercise", result.versions.exercise},
                            {"compiler", result.versions.compiler}};
    }
    if (!result.repeat.empty()) json["repeat"] = result.repeat;
    if (result.days_late > 0) json["days_late"] = result.days_late;
    return json;
}

Json assignment_json(const Assignment& assignment, const StudentResult& result) {
    Json exercises = Json::array();
    for (std::size_t at = 0; at < result.tasks.size(); ++at) {
        Json exercise = task_json(result.tasks[at]);
        exercise["weight"] = mark_json(assignment.tasks[at].weight);
        exercise["weighted_score"] = mark_json(mark_of(assignment, result, at));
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
    if (const auto mark = mark_of(assignment, result)) json["score"] = mark_json(mark);
    json["automatic_score"] = mark_json(automatic_mark(assignment, result));
    for (const Adjustment& one : result.adjustments) {
        json["adjustments"].push_back({{"exercise", one.exercise},
                                       {"score", mark_json(one.score)},
                                       {"due", one.due},
                                       {"note", one.note}});
    }
    if (!result.student.handed_in.empty()) json["handed_in"] = result.student.handed_in;
    json["flags"] = flags_of(result);
    if (!result.same_as.empty()) json["same_as"] = result.same_as;
    return json;
}

}  // namespace lockstep::classroom
