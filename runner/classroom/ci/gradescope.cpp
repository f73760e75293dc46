#include "base/escape.hpp"
#include "classroom/ci/formats.hpp"

namespace lockstep::classroom {
namespace {

std::string preformatted(std::string_view text) {
    return "<pre>" + escape_html(text) + "</pre>";
}

Json test_json(const std::string& name, const CheckMark& check, const Report& report,
               bool is_marked) {
    Json test = Json::object({{"name", name},
                              {"name_format", "text"},
                              {"status", check.state == CheckState::passed ? "passed" : "failed"},
                              {"visibility", check.hidden ? "after_published" : "visible"}});
    if (is_marked) {
        test["score"] = mark_json(check.earned);
        test["max_score"] = mark_json(check.worth);
    }
    if (!check.topic.empty()) {
        test["tags"] = std::vector<std::string>{check.topic};
    }
    if (check.finding != nullptr) {
        test["output"] = preformatted(finding_text(*check.finding));
    } else if (check.state == CheckState::passed && check.earned < check.worth) {
        test["output"] = "This check passed, but " + marking_note(report) + ".";
    }
    test["output_format"] = "html";
    return test;
}

}  // namespace

std::string gradescope_results(const Assignment& assignment, const StudentResult& result) {
    // Gradescope sums whatever scores it is given, so work that needs review gets none anywhere.
    const std::optional<double> mark = mark_of(assignment, result);
    Json tests = Json::array();
    for (std::size_t at = 0; at < result.tasks.size(); ++at) {
        const Task& task = assignment.tasks[at];
        const std::string prefix = result.tasks.size() > 1 ? task.exercise + ": " : "";
        for (const CheckMark& check : check_marks(task, result.tasks[at].report)) {
            tests.push_back(
                test_json(prefix + check.name, check, result.tasks[at].report, mark.has_value()));
        }
    }
    Json json = Json::object({{"stdout_visibility", "hidden"}});
    if (mark) {
        json["score"] = mark_json(mark);
    } else {
        json["output"] = "No mark was given, because a person has to look at this: " +
                         review_reason(assignment, shown_to_student(assignment, result));
        json["output_format"] = "text";
    }
    json["extra_data"] =
        Json::object({{"verdict", to_string(verdict_of(result))}, {"needs_review", !mark}});
    json["tests"] = std::move(tests);
    return json_text(json, 2) + "\n";
}

}  // namespace lockstep::classroom
