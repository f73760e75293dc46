#include "authoring/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep::authoring {
namespace {

namespace fs = std::filesystem;
using classroom::Assignment;

/// Tests, their fixtures and the benchmarks hold correct answers.
bool is_needed_to_build(const std::string& path) {
    const auto parts = split(path, '/');
    return !ends_with(path, "_test.cpp") &&
           std::none_of(parts.begin(), parts.end(), [](std::string_view part) {
               return part == "fixtures" || part == "benchmark" || part == "templates";
           });
}

void add_program(const std::string& prefix, FileSet& files) {
    const fs::path& root = installation().root;
    files.push_back({prefix + "CMakeLists.txt", read_file(root / "CMakeLists.txt")});
    for (const char* folder : {"cmake", "runner"}) {
        for (const fs::path& file : list_files_recursively(root / folder)) {
            const std::string path = file.lexically_relative(root).generic_u8string();
            if (is_needed_to_build(path)) {
                files.push_back({prefix + path, read_file(file)});
            }
        }
    }
}

/// Ubuntu 22.04 has no package of this header-only library, so a copy goes along.
void add_toml_headers(const std::string& prefix, FileSet& files) {
    const fs::path beside_compiler = find_gcc(Language::cxx).program.parent_path().parent_path();
    for (const fs::path& top : {beside_compiler, fs::path("/usr/local"), fs::path("/usr")}) {
        if (is_file(top / "include/toml++/toml.h")) {
            for (const fs::path& file : list_files_recursively(top / "include/toml++")) {
                files.push_back(
                    {prefix + file.lexically_relative(top).generic_u8string(), read_file(file)});
            }
            return;
        }
    }
    throw Error(
        "an export includes the headers of toml++, which are not here; install "
        "libtomlplusplus-dev, or tomlplusplus under MSYS2");
}

void add_exercise_files(const Exercise& exercise, const std::vector<std::string>& names,
                        const std::string& prefix, FileSet& files) {
    for (const std::string& name : names) {
        files.push_back({prefix + name, read_file(exercise.folder / fs::u8path(name))});
    }
}

std::vector<std::string> learner_files(const Exercise& exercise) {
    std::vector<std::string> names = exercise.headers;
    names.insert(names.end(), {exercise.file, "README.md"});
    return names;
}

/// By name, and not the whole folder, where an author may have left an answer.
std::vector<std::string> grading_files(const Exercise& exercise) {
    std::vector<std::string> names = learner_files(exercise);
    names.insert(names.end(), {"exercise.toml", "checks.cpp"});
    if (!exercise.adapter.empty()) {
        names.push_back(exercise.adapter);
    }
    for (std::size_t at = 0; at < names.size(); ++at) {
        const std::string text = read_text_file(exercise.folder / fs::u8path(names[at]));
        for (const fs::path& file : list_files_recursively(exercise.folder)) {
            const std::string name = file.lexically_relative(exercise.folder).generic_u8string();
            if (contains(text, "#include \"" + name + "\"") &&
                std::find(names.begin(), names.end(), name) == names.end()) {
                names.push_back(name);
            }
        }
    }
    return names;
}

/// Each exercise's README links to the page above it for these.
std::string shared_rules(const Course& course) {
    const fs::path page = course.root() / "exercises" / "README.md";
    const std::string text = is_file(page) ? read_text_file(page) : "";
    const std::size_t start = text.find("\n## Rules");
    return start == std::string::npos ? ""
                                      : text.substr(start, text.find("\n## ", start + 1) - start);
}

FileSet grading_kit(const Course& course, const Assignment& assignment, const std::string& prefix) {
    FileSet files{{prefix + "setup.sh", fill_template("export/setup.sh"), true},
                  {prefix + "check.sh", fill_template("export/check.sh"), true},
                  {prefix + "assignment.toml", to_toml(assignment)}};
    add_program(prefix + "lockstep/", files);
    add_toml_headers(prefix, files);
    if (is_file(course.root() / marking_file)) {
        files.push_back(
            {prefix + "lockstep/" + marking_file, read_file(course.root() / marking_file)});
    }
    for (const classroom::Task& task : assignment.tasks) {
        const Exercise exercise = course.exercise(task.exercise);
        add_exercise_files(exercise, grading_files(exercise),
                           fmt::format("{}lockstep/exercises/{}/", prefix, exercise.id), files);
    }
    return files;
}

}  // namespace

FileSet gradescope_autograder(const Course& course, const Assignment& assignment) {
    FileSet files = grading_kit(course, assignment, "");
    files.push_back({"run_autograder", fill_template("export/run_autograder"), true});
    return files;
}

FileSet template_repository(const Course& course, const Assignment& assignment, GitHost host) {
    FileSet files = grading_kit(course, assignment, ".lockstep/");
    std::string task_list;
    for (const classroom::Task& task : assignment.tasks) {
        const Exercise exercise = course.exercise(task.exercise);
        add_exercise_files(exercise, learner_files(exercise), exercise.id + "/", files);
        task_list += fmt::format("- Edit `{0}/{1}`, as [its README]({0}/README.md) describes.\n",
                                 exercise.id, exercise.file);
    }
    const std::string title = escape_html(terminal_safe_line(assignment.title));
    files.push_back({"README.md", fill_template("export/README.md.in",
                                                {{"TASKS", task_list}, {"TITLE", title}}) +
                                      shared_rules(course)});
    files.push_back(
        {".gitignore", "/.lockstep/lockstep/build/\n/.lockstep/cache/\n/lockstep-junit.xml\n"});
    files.push_back({".gitattributes", "*.sh text eol=lf\n/.lockstep/** linguist-vendored\n"});
    if (host == GitHost::github) {
        files.push_back({".github/workflows/lockstep.yml", fill_template("export/github.yml")});
    } else {
        files.push_back({".gitlab-ci.yml", fill_template("export/gitlab.yml")});
    }
    return files;
}

}  // namespace lockstep::authoring
