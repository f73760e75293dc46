#include <fmt/chrono.h>

#include <cmath>
#include <ctime>

#include "base/error.hpp"
#include "classroom/ci/formats.hpp"
#include "platform/system.hpp"

namespace lockstep::classroom {
namespace {

std::string variable(const std::string& name, const std::string& fallback = "") {
    std::string value = environment_variable(name).value_or(fallback);
    if (value.empty()) {
        throw Error("--format classroom50 needs the variable " + name +
                    ", which Classroom 50's runner sets");
    }
    return value;
}

/// Scores must be whole. Rounding the running maximum keeps their sum at the rounded total.
class WholeScores {
public:
    void add(const std::string& name, const CheckMark& check) {
        exact_max_ += check.worth;
        const std::int64_t worth = std::llround(exact_max_) - max_score_;
        const std::int64_t earned = check.earned > 0 ? worth : 0;
        max_score_ += worth;
        score_ += earned;
        Json test = Json::object({{"test-name", name},
                                  {"passed", check.state == CheckState::passed},
                                  {"score", earned},
                                  {"max-score", worth}});
        if (check.finding != nullptr) {
            test["message"] = check.finding->message;
        }
        tests_.push_back(std::move(test));
    }

    void write_to(Json& json) const {
        json["score"] = score_;
        json["max-score"] = max_score_;
        json["tests"] = tests_;
    }

private:
    double exact_max_ = 0;
    std::int64_t max_score_ = 0;
    std::int64_t score_ = 0;
    Json tests_ = Json::array();
};

}  // namespace

std::string classroom50_result(const Assignment& assignment, const StudentResult& result) {
    Json json = Json::object(
        {{"schema", "classroom50/result/v1"},
         {"classroom", variable("CLASSROOM")},
         {"assignment", variable("ASSIGNMENT")},
         {"assignment_type", variable("ASSIGNMENT_TYPE", "individual")},
         {"owner", variable("OWNER", environment_variable("USERNAME").value_or(""))},
         {"submission", variable("SUBMISSION_TAG")},
         {"commit", variable("COMMIT_URL")},
         {"release", variable("RELEASE_URL")},
         {"review", variable("REVIEW_URL", variable("COMMIT_URL"))},
         {"datetime", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))}});
    WholeScores scores;
    // Work that needs review gets the schema's error result: no tests, out of nothing.
    const StudentResult shown = shown_to_student(assignment, result);
    const std::size_t marked_tasks = mark_of(assignment, result) ? shown.tasks.size() : 0;
    for (std::size_t at = 0; at < marked_tasks; ++at) {
        const Task& task = assignment.tasks[at];
        for (const CheckMark& check : check_marks(task, shown.tasks[at].report)) {
            scores.add(marked_tasks > 1 ? task.exercise + ": " + check.name : check.name, check);
        }
    }
    scores.write_to(json);
    return json_text(json, 2) + "\n";
}

}  // namespace lockstep::classroom
