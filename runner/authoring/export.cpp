#include "authoring/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/built_checker.hpp"
#include "authoring/handout.hpp"
#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/grader.hpp"
#include "course/exercise_files.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "text/console.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep::authoring {
namespace {

using classroom::Assignment;

/// Tests, their fixtures and the benchmarks hold correct answers.
bool is_needed_to_build(const std::string& path) {
    const auto parts = split(path, '/');
    return !ends_with(path, "_test.cpp") &&
           std::none_of(parts.begin(), parts.end(), [](std::string_view part) {
               return is_one_of(part, {"fixtures", "benchmark", "tests", "templates"});
           });
}

void add_program(const std::string& prefix, FileSet& files) {
    const fs::path& root = installation().root;
    files.push_back({prefix + "CMakeLists.txt", read_file(root / "CMakeLists.txt")});
    if (is_file(root / "LICENSE"))
        files.push_back({prefix + "LICENSE", read_file(root / "LICENSE")});
    for (const char* folder : {"cmake", "runner"}) {
        for (const fs::path& file : list_files_recursively(root / folder)) {
            const std::string path = file.lexically_relative(root).generic_u8string();
            if (is_needed_to_build(path)) {
                files.push_back({prefix + path, read_file(file)});
            }
        }
    }
}

/// The folder above `header`, which Debian's `package` installs.
fs::path include_folder_with(const char* header, const char* package) {
    const fs::path beside_compiler = find_gcc(Language::cxx).program.parent_path().parent_path();
    for (const fs::path& top : {beside_compiler, fs::path("/usr/local"), fs::path("/usr")}) {
        if (is_file(top / "include" / header)) return top / "include";
    }
    throw Error(
        fmt::format("an export includes {}, which is not here; install {}", header, package));
}

/// Ubuntu 22.04 has no package of toml++. With doctest, a check that is edited compiles by itself.
void add_library_headers(const std::string& prefix, FileSet& files) {
    const fs::path folder =
        include_folder_with("toml++/toml.h", "libtomlplusplus-dev, or tomlplusplus under MSYS2");
    for (const fs::path& file : list_files_recursively(folder / "toml++")) {
        files.push_back({prefix + "include/" + file.lexically_relative(folder).generic_u8string(),
                         read_file(file)});
    }
    constexpr const char* doctest = "doctest/doctest.h";
    if (is_file(installation().check_api() / doctest)) return;  // so it went with the source
    files.push_back({prefix + "lockstep/runner/checker/api/" + doctest,
                     read_file(include_folder_with(doctest, "doctest-dev") / doctest)});
}

/// Nobody would have anything to do, and such a starter is often the solution, copied by mistake.
void require_failing_starters(const classroom::Grader& grader) {
    for (const Exercise& exercise : grader.exercises()) {
        if (grader.check_starter(exercise).verdict != Verdict::pass) continue;
        throw Error(fmt::format(
            "nothing was exported, because the starter of {} passes every check; is {} a "
            "copy of the solution?",
            exercise.id, exercise.starter().u8string()));
    }
}

FileSet grading_kit(const classroom::Grader& grader, bool with_hints, const std::string& prefix) {
    require_failing_starters(grader);
    FileSet files{{prefix + "setup.sh", fill_template("export/setup.sh"), true},
                  {prefix + "check.sh", fill_template("export/check.sh"), true},
                  {prefix + "assignment.toml", to_toml(grader.assignment())}};
    add_program(prefix + "lockstep/", files);
    add_library_headers(prefix, files);
    std::map<std::string, std::string> course;
    for (const Exercise& exercise : grader.exercises()) {
        course.merge(as_course(
            exercise, with_hints ? std::vector<std::string>() : std::vector<std::string>{"hints"}));
    }
    for (auto& [path, content] : course)
        files.push_back({fmt::format("{}lockstep/{}", prefix, path), std::move(content)});
    for (NewFile& file : built_checker(grader.exercises())) {
        files.push_back({prefix + file.path, std::move(file.content), file.executable});
    }
    return files;
}

std::string heading_of(const Assignment& assignment) {
    return escape_html(terminal_safe_line(assignment.title));
}

std::string hints_text(const Exercise& exercise) {
    std::string text = "# Hints\n";
    for (std::size_t at = 0; at < exercise.hints.size(); ++at) {
        text += fmt::format("\n<details><summary>Hint {}</summary>\n\n{}\n\n</details>\n", at + 1,
                            exercise.hints[at]);
    }
    return text;
}

FileSet gradescope_autograder(const Course& course, const classroom::Grader& grader,
                              bool with_hints) {
    FileSet files = grading_kit(grader, with_hints, "");
    files.push_back({"run_autograder", fill_template("export/run_autograder"), true});
    files.push_back({"README.md", "# " + heading_of(grader.assignment()) + "\n" +
                                      rules_text(course, grader.assignment())});
    return files;
}

/// The starters, and a pipeline that checks each push.
FileSet template_repository(const Course& course, const classroom::Grader& grader, bool with_hints,
                            const std::string& service) {
    FileSet files = grading_kit(grader, with_hints, ".lockstep/");
    std::string task_list;
    for (const Exercise& exercise : grader.exercises()) {
        for (const auto& [name, file] : learner_files(exercise)) {
            files.push_back({exercise.id + "/" + name, read_file(file)});
        }
        if (with_hints && !exercise.hints.empty())
            files.push_back({exercise.id + "/HINTS.md", hints_text(exercise)});
        task_list += fmt::format("- Edit `{0}/{1}`, as [its README]({0}/README.md) describes.\n",
                                 exercise.id, exercise.file);
    }
    files.push_back({"README.md", fill_template("export/README.md.in",
                                                {{"TASKS", task_list},
                                                 {"TITLE", heading_of(grader.assignment())}}) +
                                      rules_text(course, grader.assignment())});
    // A student's own list of what to ignore often has *.so and lib/.
    files.push_back({".gitignore",
                     "!/.lockstep/built/**\n/.lockstep/lockstep/build/\n/.lockstep/cache/\n/"
                     "lockstep-junit.xml\n"});
    files.push_back(
        {".gitattributes", "/.lockstep/** -text linguist-vendored\n*.sh text eol=lf\n"});
    if (service == "github") {
        files.push_back({".github/workflows/lockstep.yml", fill_template("export/github.yml")});
    } else {
        files.push_back({".gitlab-ci.yml", fill_template("export/gitlab.yml")});
    }
    return files;
}

}  // namespace

void export_assignment(const Course& course, const ExportRequest& request, bool json) {
    // Making a grader tries the assignment, so that a mistake in it shows here and now.
    const classroom::Grader grader(course, classroom::load_assignment(course, request.assignment),
                                   {});
    const Assignment& assignment = grader.assignment();
    const bool is_zip = request.service == "gradescope";
    const std::string usual = assignment.id + "-" + request.service + (is_zip ? ".zip" : "");
    const fs::path out = request.out.empty() ? fs::u8path(usual) : request.out;
    const auto hides_checks = [](const classroom::Task& task) { return !task.hidden.empty(); };
    if (is_zip) {
        write_zip(gradescope_autograder(course, grader, request.hints), out);
    } else {
        write_folder(template_repository(course, grader, request.hints, request.service), out);
    }
    if (!is_zip && std::any_of(assignment.tasks.begin(), assignment.tasks.end(), hides_checks)) {
        tell(
            "Hidden checks stay out of the feedback, but a student can read "
            "them in the repository's .lockstep folder.");
    }
    if (json) return print_json({{"service", request.service}, {"path", out.u8string()}});
    print_lines({{{"Wrote " + out.u8string() + ". " +
                   (is_zip ? "Upload it as the assignment's autograder, on Ubuntu 22.04."
                           : "Commit it, and push it as the students' template.")}}});
}

}  // namespace lockstep::authoring
