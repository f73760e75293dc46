#include "course/blank.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"
#include "course/course.hpp"
#include "course/exercise_files.hpp"
#include "platform/files.hpp"
#include "testing/errors.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

/// An exercise whose one function is `f`.
struct Draft {
    Draft() {
        exercise.id = "draft";
        exercise.folder = top.path() / "exercises" / "draft";
        exercise.file = "a.c";
        exercise.headers = {"a.h"};
        exercise.functions = {"f"};
    }

    /// What follows the includes.
    [[nodiscard]] std::string definition_for(const std::string& header) const {
        write_file(exercise.folder / "a.h", header);
        const std::string text = find_blank(exercise).value_or("\n\nnone");
        return text.substr(text.rfind("\n\n") + 2);
    }

    TemporaryFolder top;
    Exercise exercise;
};

TEST_CASE_FIXTURE(Draft, "a prototype becomes an empty function that returns nothing of use") {
    const std::pair<const char*, const char*> results[] = {
        {"BOOL", "FALSE"},         {"const char*", "NULL"},
        {"void* const", "NULL"},   {"HANDLE", "NULL"},
        {"unsigned long", "0"},    {"DWORD WINAPI", "0"},
        {"result", "(result){0}"}, {"struct pair", "(struct pair){0}"}};
    for (const auto& [type, result] : results) {
        const std::string prototype = std::string(type) + " f(void)";
        CHECK(definition_for(prototype + ";") ==
              prototype + " {\n    // TODO\n    return " + result + ";\n}\n");
    }
    exercise.file = "a.cpp";
    CHECK(contains(definition_for("std::string f();"),
                   "std::string f() {\n    // TODO\n    return {};"));
}

TEST_CASE_FIXTURE(Draft, "only the prototype is taken from a header") {
    for (const char* before :
         {"#define G() f(0, 0);\n", "// void f(int);\n", "extern \"C\" {\n", "extern ",
          "#include <windows.h>\n", "static inline int g(void) { f(0, 0); return f(0, 0); }\n"}) {
        CHECK(definition_for(
                  before + std::string("void f(\n    void (*job)(int), /* why */\n    int n);")) ==
              "void f(void (*job)(int), int n) {\n    // TODO\n}\n");
    }
}

TEST_CASE_FIXTURE(Draft, "without a plain prototype there is no blank, and the refusal says why") {
    for (const char* header : {"", "int ff(void);", "int (*f(void))(int);", "int f(", "f();"}) {
        CHECK(definition_for(header) == "none");
    }
    exercise.adapter = "adapter.cpp";
    CHECK(definition_for("int f(void);") == "none");
    CHECK(testing::fails_with("has given no blank.c", [&] { require_blank(exercise); }));
    exercise.kind = ExerciseKind::prose;
    CHECK(testing::fails_with("a written exercise", [&] { require_blank(exercise); }));
}

TEST_CASE_FIXTURE(Draft, "an author's blank file comes first, and a starter to be written last") {
    exercise.kind = ExerciseKind::write;
    write_file(exercise.starter(), "starter\n");
    CHECK(require_blank(exercise) == "starter\n");
    CHECK(starts_with(definition_for("int f(void);"), "int f(void) {"));
    write_file(exercise.blank(), "by hand\n");
    CHECK(ends_with(require_blank(exercise), "\nby hand\n"));
}

TEST_CASE("a copy of an exercise has its blank file and its reading") {
    const Course course(testing::source_dir());
    CHECK(as_course(course.exercise("stop-flag"), {}).count("exercises/stop-flag/blank.hpp") == 1);
    CHECK(as_course(course.exercise("vista-pool"), {}).count("code/m09_thread_pool.hpp") == 1);
}

}  // namespace
}  // namespace lockstep
