#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/workspace.hpp"

namespace lockstep {

/// Paths within the workspace.
struct Furnishing {
    std::vector<std::string> added;
    std::vector<std::string> updated;  ///< the course changed them, and the learner had not
    std::vector<std::string> kept;     ///< the course changed them, but so had the learner
};

/// Puts each exercise's starter, headers and README in the workspace, with compile_commands.json
/// and .gitignore. A file is replaced only if it is still exactly what an earlier call put there.
Furnishing furnish(const Workspace& workspace, const Course& course);

/// The ids of the graded exercises.
struct Blanking {
    std::vector<std::string> blank;
    std::vector<std::string> begun;   ///< left as the learner has them
    std::vector<std::string> unable;  ///< they have no blank file
};

/// Puts the blank file in the place of each starter that the learner has not changed. To `furnish`,
/// that is a change of the learner's, so it stays.
Blanking blank_untouched(const Workspace& workspace, const Course& course);

}  // namespace lockstep
