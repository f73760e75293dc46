// Autograders that need nothing but a Debian or Ubuntu machine. They carry Lockstep, built and as
// source, and the exercises, and never a solution. Each throws Error if a starter passes.
#pragma once

#include "authoring/file_set.hpp"
#include "classroom/grader.hpp"

namespace lockstep::authoring {

/// The content of the zip to upload.
FileSet gradescope_autograder(const Course& course, const classroom::Grader& grader,
                              bool with_hints);

enum class GitHost { github, gitlab };

/// A repository for students to copy: the starters, and a pipeline that checks each push.
FileSet template_repository(const Course& course, const classroom::Grader& grader, bool with_hints,
                            GitHost host);

}  // namespace lockstep::authoring
