// What the bundled course promises of its exercises as a whole.
#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "course/blank.hpp"
#include "course/course.hpp"
#include "testing/folders.hpp"

namespace lockstep {
namespace {

bool asks_for_the_whole(const Exercise& exercise) {
    return exercise.kind == ExerciseKind::write || exercise.kind == ExerciseKind::port;
}

TEST_CASE("every module from 03 on has an exercise to write or to port") {
    const Course course(testing::source_dir());
    for (const Module& module : course.modules()) {
        if (module.id < "03") continue;
        const bool has_one = std::any_of(
            module.exercises.begin(), module.exercises.end(),
            [&](const std::string& id) { return asks_for_the_whole(course.exercise(id)); });
        CHECK_MESSAGE(has_one, "module ", module.id);
    }
}

TEST_CASE("at least 50 exercises are graded, and at least 20 are written or ported") {
    const std::vector<Exercise> all = Course(testing::source_dir()).exercises();
    CHECK(std::count_if(all.begin(), all.end(), std::mem_fn(&Exercise::is_graded)) >= 50);
    CHECK(std::count_if(all.begin(), all.end(), asks_for_the_whole) >= 20);
}

TEST_CASE("every graded exercise can be started blank") {
    for (const Exercise& exercise : Course(testing::source_dir()).exercises()) {
        CHECK_MESSAGE(find_blank(exercise).has_value() == exercise.is_graded(), exercise.id);
    }
}

}  // namespace
}  // namespace lockstep
