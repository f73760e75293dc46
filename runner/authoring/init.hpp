// Making a workspace of a course or of one assignment, or bringing one up to date.
#pragma once

#include <string>

#include "platform/files.hpp"

namespace lockstep::authoring {

struct InitRequest {
    fs::path folder;
    std::string assignment;  ///< empty for the whole course
    bool hints = false;      ///< hand out the assignment's hints too
    bool blank = false;      ///< see blank_untouched
};

/// Prints what it did. With no `course_folder`, the course is the workspace's or the bundled one.
void init_workspace(const InitRequest& request, fs::path course_folder, bool json);

}  // namespace lockstep::authoring
