#include "authoring/handout.hpp"

#include <fmt/format.h>

#include <map>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/marks.hpp"
#include "course/exercise_files.hpp"
#include "platform/files.hpp"
#include "source/c_tokens.hpp"

namespace lockstep::authoring {
namespace {

/// The section of a course's exercises/README.md whose heading begins so, if it has one.
std::string section_of(const Course& course, const std::string& heading) {
    const std::filesystem::path page = course.root() / "exercises" / "README.md";
    const std::string text = is_file(page) ? "\n" + read_text_file(page) : "";
    const std::size_t start = text.find("\n## " + heading);
    return start == std::string::npos ? ""
                                      : text.substr(start, text.find("\n## ", start + 1) - start);
}

/// The strings that stand side by side from `at`, joined.
std::string string_at(const std::vector<CToken>& tokens, std::size_t at) {
    std::string text;
    for (; at < tokens.size() && starts_with(tokens[at].text, "\""); ++at) {
        text += replace_all(tokens[at].text.substr(1, tokens[at].text.size() - 2), "\\\"", "\"");
    }
    return text;
}

std::string without_comments(std::string_view source) {
    std::string text;
    std::size_t copied = 0;
    for (const CToken& token : tokenize_c(source, Comments::keep)) {
        if (token.kind != CToken::Kind::comment) continue;
        text.append(source.substr(copied, token.offset - copied)).append(" ");
        copied = token.offset + token.text.size();
    }
    return text.append(source.substr(copied));
}

}  // namespace

std::string rules_text(const Course& course, const classroom::Assignment& assignment) {
    std::string text;
    if (!assignment.due.empty()) text += "\nDue: " + assignment.due + ".\n";
    if (assignment.late_penalty > 0) {
        text += fmt::format("Late work loses {}% of its mark for each day or part of one.\n",
                            classroom::format_mark(assignment.late_penalty));
    }
    if (course.exercise(assignment.tasks.front().exercise).formula == Formula::progress) {
        text += section_of(Course::bundled(), "Points");
    }
    const std::string general = section_of(Course::bundled(), "Rules");
    const std::string own = section_of(course, "Rules");
    return text + general + (own == general ? "" : own);
}

FileSet handout_course(const Course& course, const classroom::Assignment& assignment,
                       bool with_hints) {
    std::vector<std::string> left_out{"starter"};  // which may name a hidden check
    if (!with_hints) left_out.emplace_back("hints");
    std::map<std::string, std::string> files;
    std::string readme = "# " + escape_html(terminal_safe_line(assignment.title)) + "\n\n";
    for (const classroom::Task& task : assignment.tasks) {
        const Exercise exercise = course.exercise(task.exercise);
        files.merge(as_course(exercise, left_out));
        readme += fmt::format("- [{0}]({0}/README.md): hand in `{1}`.", exercise.id, exercise.file);
        if (!task.hidden.empty()) {
            files[course.relative(exercise.checks())] =
                without_checks(read_text_file(exercise.checks()), task.hidden);
            readme +=
                " Its mark also rests on hidden checks of the same contract, which `lockstep "
                "check` does not run here.";
        }
        readme += "\n";
    }
    FileSet handout{{"exercises/README.md", readme + rules_text(course, assignment)}};
    for (auto& [path, content] : files) handout.push_back({path, std::move(content)});
    return handout;
}

std::string without_checks(std::string_view source, const std::vector<std::string>& names) {
    const std::vector<CToken> tokens = tokenize_c(source);
    std::vector<std::string> all;
    std::string text;
    std::size_t copied = 0;
    bool any_left = false;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (tokens[at].text != "TEST_CASE" || tokens[at + 1].text != "(") continue;
        const std::size_t body = closing_bracket(tokens, at + 1) + 1;
        const std::size_t end = body < tokens.size() ? closing_bracket(tokens, body) : body;
        if (end >= tokens.size()) break;
        all.push_back(string_at(tokens, at + 2));
        if (!is_one_of(all.back(), names)) {
            any_left = true;
            continue;
        }
        text += source.substr(copied, tokens[at].offset - copied);
        copied = tokens[end].offset + 1;
    }
    for (const std::string& name : names) {
        if (is_one_of(name, all)) continue;
        throw Error(fmt::format("checks.cpp has no TEST_CASE \"{}\" to hide{}", name,
                                did_you_mean(name, all)));
    }
    text += source.substr(copied);
    return without_comments(text) + (any_left ? "" : fill_template("only_builds.cpp.in"));
}

}  // namespace lockstep::authoring
