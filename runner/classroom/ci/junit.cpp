#include "classroom/ci/junit.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "classroom/ci/formats.hpp"
#include "findings/text_report.hpp"

namespace lockstep::classroom {
namespace {

/// pugixml escapes markup, but would pass on characters that XML forbids.
std::string xml_text(std::string_view text) {
    return replace_all(replace_all(terminal_safe(text), "\xEF\xBF\xBE", "?"), "\xEF\xBF\xBF", "?");
}

void set(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name).set_value(xml_text(value).c_str());
}

void add_problem(pugi::xml_node test, const TaskResult& result, const CheckMark& check,
                 JunitDetail detail) {
    pugi::xml_node problem =
        test.append_child(check.state == CheckState::failed ? "failure" : "error");
    const Finding* finding = check.finding;
    if (finding == nullptr) {
        const std::string reason = review_reason(result.report);
        set(problem, "message", reason);
        problem.text().set(xml_text(reason).c_str());
        return;
    }
    set(problem, "message", finding->message);
    set(problem, "type", to_string(finding->kind));
    const Location place = locate(result, finding->place);
    if (finding->place.known()) {
        set(test, "line", std::to_string(place.line));
    }
    const std::string text = detail == JunitDetail::timelines
                                 ? finding_text(*finding)
                                 : fmt::format("{}:{}: {}\n{}", place.file, place.line,
                                               finding->message, finding->clause);
    problem.text().set(xml_text(text).c_str());
}

void add_suite(pugi::xml_node parent, const std::string& name, const Task& task,
               const TaskResult& result, JunitDetail detail) {
    pugi::xml_node suite = parent.append_child("testsuite");
    const std::vector<CheckMark> checks = check_marks(task, result.report);
    int failures = 0;
    int errors = 0;
    for (const CheckMark& check : checks) {
        pugi::xml_node test = suite.append_child("testcase");
        set(test, "classname", name);
        set(test, "name", check.name);
        if (!result.file.empty()) {
            set(test, "file", result.file);
        }
        if (check.state != CheckState::passed) {
            ++(check.state == CheckState::failed ? failures : errors);
            add_problem(test, result, check, detail);
        }
    }
    set(suite, "name", name);
    set(suite, "tests", std::to_string(checks.size()));
    set(suite, "failures", std::to_string(failures));
    set(suite, "errors", std::to_string(errors));
}

}  // namespace

std::string junit_suites(const Assignment& assignment, const StudentResult& result,
                         JunitDetail detail) {
    pugi::xml_document document;
    for (std::size_t at = 0; at < result.tasks.size(); ++at) {
        const Task& task = assignment.tasks[at];
        const std::string& student = result.student.id;
        // Jenkins splits a class name at its last dot: students become its packages.
        add_suite(document, student.empty() ? task.exercise : student + "." + task.exercise, task,
                  result.tasks[at], detail);
    }
    std::ostringstream text;
    document.print(text, "  ", pugi::format_default, pugi::encoding_utf8, 1);
    return text.str();
}

}  // namespace lockstep::classroom
