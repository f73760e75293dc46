#include "classroom/assignment_check.hpp"

#include <fstream>
#include <map>

#include "classroom/ci/formats.hpp"
#include "classroom/grader.hpp"
#include "classroom/results/results_json.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"

namespace lockstep::classroom {
namespace {

using Formatter = std::string (*)(const Assignment&, const StudentResult&);

const std::map<std::string, Formatter>& formatters() {
    static const std::map<std::string, Formatter> all{{"junit", junit_report},
                                                      {"github", github_log},
                                                      {"gradescope", gradescope_results},
                                                      {"classroom50", classroom50_result},
                                                      {"sarif", sarif_report}};
    return all;
}

/// Services want paths from the top of the repository.
void name_files_from_top(const fs::path& submission, StudentResult& result) {
    const fs::path top = fs::u8path(environment_variable("GITHUB_WORKSPACE").value_or("."));
    for (TaskResult& task : result.tasks) {
        if (!task.file.empty()) {
            const fs::path file =
                is_folder(submission) ? submission / fs::u8path(task.file) : submission;
            task.file = fs::proximate(file, top).generic_u8string();
        }
    }
}

void append_step_summary(const Assignment& assignment, const StudentResult& result) {
    if (const auto path = environment_variable("GITHUB_STEP_SUMMARY")) {
        std::ofstream summary(fs::u8path(*path), std::ios::binary | std::ios::app);
        if (!(summary << github_summary(assignment, result) << std::flush)) {
            throw Error("cannot write the step summary to " + *path);
        }
    }
}

}  // namespace

std::vector<std::string> ci_formats() {
    return mapped(formatters(), [](const auto& format) { return format.first; });
}

Verdict check_assignment(const Course& course, const AssignmentCheck& request) {
    const auto& [name, submission, options, format, out, json] = request;
    const bool prints_format = !format.empty() && out.empty();
    if (format.empty() && !out.empty()) {
        throw Error("--out needs --format");
    }
    if (prints_format && json) {
        throw Error("--json and --format would both print; give --format a file with --out");
    }
    if (!options.replay.empty() || !options.only_check.empty()) {
        throw Error(
            "part of a check is no grade, so it goes with neither --format nor an "
            "assignment file; name the exercise instead");
    }
    const Grader grader(course, load_assignment(course, name), options);
    const Assignment& assignment = grader.assignment();
    StudentResult result = grader.grade(submission);
    name_files_from_top(submission, result);

    if (format == "github") {
        append_step_summary(assignment, result);
    }
    if (!out.empty()) {
        write_file_atomically(out, formatters().at(format)(assignment, result));
    }
    if (prints_format) {
        write_to(Stream::output, formatters().at(format)(assignment, result));
    } else if (json) {
        print_json(result_json(assignment, shown_to_student(assignment, result)));
    } else {
        TextStyle style;
        style.width = terminal_width();
        style.colour = use_colour();
        write_to(Stream::output, assignment_text(assignment, result, style));
    }
    // A failure with an undecided check has no mark either, and a script must be able to tell.
    const Verdict verdict = verdict_of(result);
    const bool is_open = verdict == Verdict::fail && !mark_of(assignment, result);
    return is_open ? Verdict::inconclusive : verdict;
}

}  // namespace lockstep::classroom
