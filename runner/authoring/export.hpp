// Autograders that need nothing but a Debian or Ubuntu machine. They carry Lockstep, built and as
// source, and the exercises, and never a solution.
#pragma once

#include "course/course.hpp"
#include "platform/files.hpp"

namespace lockstep::authoring {

struct ExportRequest {
    /// "gradescope" for a zip to upload; "github" or "gitlab" for a repository for students to
    /// copy.
    std::string service;
    std::string assignment;  ///< an exercise's id, or an assignment file
    fs::path out;            ///< empty for a name made of those two
    bool hints = false;
};

/// Writes it, and says so. Throws Error if a starter passes.
void export_assignment(const Course& course, const ExportRequest& request, bool json);

}  // namespace lockstep::authoring
