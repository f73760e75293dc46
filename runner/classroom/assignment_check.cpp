#include "cli/assignment_check.hpp"

#include <fstream>
#include <map>

#include "grading/classroom/grader.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"
#include "reports/ci/formats.hpp"
#include "reports/classroom/results_json.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;
using classroom::Assignment;
using classroom::StudentResult;
using Formatter = std::string (*)(const Assignment&, const StudentResult&);

const std::map<std::string, Formatter>& formatters() {
    static const std::map<std::string, Formatter> all{
        {"junit", classroom::junit_report},
        {"github", classroom::github_log},
        {"gradescope", classroom::gradescope_results},
        {"classroom50", classroom::classroom50_result},
        {"sarif", classroom::sarif_report}};
    return all;
}

/// Services want paths from the top of the repository.
void name_files_from_top(const fs::path& submission, StudentResult& result) {
    const fs::path top = fs::u8path(environment_variable("GITHUB_WORKSPACE").value_or("."));
    for (classroom::TaskResult& task : result.tasks) {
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
        if (!(summary << classroom::github_summary(assignment, result) << std::flush)) {
            throw Error("cannot write the step summary to " + *path);
        }
    }
}

}  // namespace

void AssignmentCheck::declare(Parameters& parameters) {
    std::vector<std::string> names;
    for (const auto& [name, formatter] : formatters()) {
        names.push_back(name);
    }
    parameters.option("--format", "FORMAT", format_, "Report for a CI service").one_of(names);
    parameters.option("--out", "FILE", out_,
                      "With --format: write to FILE, and print the usual report");
}

bool AssignmentCheck::is_wanted(const std::string& exercise) const {
    return !format_.empty() || !out_.empty() || classroom::is_assignment_file(exercise);
}

int AssignmentCheck::run(const Context& context, const std::string& exercise,
                         const fs::path& submission, const CheckOptions& options) const {
    const bool prints_format = !format_.empty() && out_.empty();
    if (format_.empty() && !out_.empty()) {
        throw Error("--out needs --format");
    }
    if (prints_format && context.json) {
        throw Error("--json and --format would both print; give --format a file with --out");
    }
    if (!options.replay.empty() || !options.only_check.empty()) {
        throw Error(
            "part of a check is no grade, so it goes with neither --format nor an "
            "assignment file; name the exercise instead");
    }
    const Course course = context.course();
    const classroom::Grader grader(course, classroom::load_assignment(course, exercise), options);
    const Assignment& assignment = grader.assignment();
    StudentResult result = grader.grade(submission);
    name_files_from_top(submission, result);

    if (format_ == "github") {
        append_step_summary(assignment, result);
    }
    if (!out_.empty()) {
        write_file_atomically(out_, formatters().at(format_)(assignment, result));
    }
    if (prints_format) {
        write_to(Stream::output, formatters().at(format_)(assignment, result));
    } else if (context.json) {
        print_json(
            classroom::result_json(assignment, classroom::shown_to_student(assignment, result)));
    } else {
        TextStyle style;
        style.width = terminal_width();
        style.colour = use_colour();
        write_to(Stream::output, classroom::assignment_text(assignment, result, style));
    }
    // A failure with an undecided check has no mark either, and a script must be able to tell.
    const Verdict verdict = classroom::verdict_of(result);
    const bool is_open = verdict == Verdict::fail && !classroom::mark_of(assignment, result);
    return is_open ? exit_inconclusive : static_cast<int>(verdict);
}

}  // namespace lockstep::cli
