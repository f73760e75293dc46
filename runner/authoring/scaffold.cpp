#include "authoring/scaffold.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/assignment.hpp"
#include "course/manifest.hpp"
#include "platform/files.hpp"
#include "text/console.hpp"

namespace lockstep::authoring {
namespace {

/// The wrong designs are each one edit away from the solution.
struct Edit {
    const char* name;
    const char* expectation;
    const char* from;
    const char* to;
};

constexpr Edit wrong_edits[] = {
    {"read_after_unlock", "data-race in \"threads never share a ticket\"", "return ticket;",
     "(void)ticket;\n    return c->last;"},
    {"unchecked_allocation", "crash in \"a failed set-up returns NULL\"",
     "    if (c == NULL) {\n        return NULL;\n    }\n", ""},
    {"never_freed", "leak in \"tickets count up from one\"", "    free(c);\n", ""},
};

FileSet scaffold_exercise(const std::string& id, const std::filesystem::path& course) {
    if (!is_valid_id(id) || classroom::is_assignment_file(id)) {
        throw Error(
            fmt::format("\"{}\" cannot name an exercise: use letters, digits and hyphens, "
                        "as in ticket-counter",
                        id));
    }
    const std::string stem = replace_all(replace_all(id, "-", "_"), ".", "_");
    const auto filled = [&](const std::string& name) {
        return fill_template("exercise/" + name + ".in", {{"ID", id}, {"STEM", stem}});
    };
    const std::string exercise = "exercises/" + id + "/";
    const std::string solutions = "solutions/" + id + "/";
    const std::string solution = filled("solution.c");
    FileSet files{{exercise + "README.md", filled("README.md")},
                  {exercise + "exercise.toml", filled("exercise.toml")},
                  {exercise + stem + ".h", filled("header.h")},
                  {exercise + stem + ".c", filled("starter.c")},
                  {exercise + "checks.cpp", filled("checks.cpp")},
                  {solutions + "README.md", filled("solution.md")},
                  {solutions + stem + ".c", solution},
                  {solutions + "correct/interlocked.c", filled("interlocked.c")}};
    for (const Edit& edit : wrong_edits) {
        files.push_back({fmt::format("{}wrong/{}.c", solutions, edit.name),
                         fmt::format("// expect: {}\n{}", edit.expectation,
                                     replace_all(solution, edit.from, edit.to))});
    }
    // A course that has begun keeps its formula, since marks may already rest on it.
    if (list_folder(course / "exercises").empty()) {
        files.push_back({marking_file, fill_template("marking.toml")});
    }
    return files;
}

}  // namespace

void start_exercise(const std::string& id, const fs::path& course, bool json) {
    const FileSet files = scaffold_exercise(id, course);
    write_folder(files, course);
    const std::vector<std::string> paths = mapped(files, [&](const NewFile& file) {
        return (course / file.path).lexically_normal().u8string();
    });
    if (json) return print_json({{"exercise", id}, {"files", paths}});
    print_lines({{{"Wrote a small, working exercise for you to rewrite:"}}});
    for (const std::string& path : paths) print_lines({{{"  " + path}}});
    print_lines({{}, {{"Next: lockstep verify --course " + shell_quote(course.u8string())}}});
}

}  // namespace lockstep::authoring
