#include <fmt/format.h>

#include "authoring/verify/verify.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "findings/folding.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"
#include "text/layout.hpp"

namespace lockstep::verify {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

void show_progress(std::size_t done, std::size_t total, const std::string& task) {
    const std::string line = fmt::format("[{}/{}] {}", done, total, terminal_safe_line(task));
    write_to(Stream::errors,
             erase_line + (done == total ? "" : truncate(line, terminal_width() - 1)));
}

Json problem_json(const Problem& problem) {
    return {{"file", problem.file},
            {"line", problem.line},
            {"message", problem.message},
            {"details", problem.details}};
}

Json to_json(const Result& result) {
    return Json::object({{"verdict", result.problems.empty() ? "pass" : "fail"},
                         {"tasks", result.tasks},
                         {"problems", mapped(result.problems, problem_json)},
                         {"warnings", mapped(result.warnings, problem_json)},
                         {"updated", result.updated},
                         {"faults_shown", result.faults_shown},
                         {"faults_unseen", result.faults_unseen}});
}

std::string to_text(const Result& result, bool brief, bool static_only) {
    const bool colour = use_colour();
    std::string text;
    for (const Problem& problem : result.problems) {
        const std::string place = to_string(Place{problem.file, problem.line, ""});
        if (!place.empty()) text += paint(terminal_safe_line(place) + ": ", Ink::bold, colour);
        text += terminal_safe_line(problem.message) + "\n";
        if (brief) continue;
        for (const std::string_view line : split_lines(problem.details)) {
            text += line.empty() ? "\n" : "    " + terminal_safe_line(line) + "\n";
        }
    }
    for (const Problem& warning : result.warnings) {
        text += terminal_safe_line(warning.file + ": warning: " + warning.message) + "\n";
    }
    for (const std::string& file : result.updated)
        text += "Updated " + terminal_safe_line(file) + "\n";
    if (const std::size_t total = result.faults_shown + result.faults_unseen.size(); total > 0) {
        text += fmt::format("{} of {} show a line of the fault.\n", result.faults_shown,
                            counted(total, "folded timeline"));
    }
    const bool passed = result.problems.empty();
    const std::string summary = fmt::format(
        "{} in {}{}.", passed ? "No problems" : counted(result.problems.size(), "problem"),
        counted(result.tasks, "task"), static_only ? "; nothing was compiled or run" : "");
    return text + paint(summary, passed ? Ink::good : Ink::bad, colour) + "\n";
}

}  // namespace

bool verify_and_print(const Course& course, Options options, bool brief, bool json) {
    if (is_terminal(Stream::errors)) options.progress = show_progress;
    const Result result = verify_course(course, options);
    if (json) {
        print_json(to_json(result));
    } else {
        write_to(Stream::output, to_text(result, brief, options.static_only));
    }
    return result.problems.empty();
}

}  // namespace lockstep::verify
