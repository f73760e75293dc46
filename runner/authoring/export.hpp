// Autograders that stand alone: each carries Lockstep's source and the assignment's exercises, and
// nothing from solutions/.
#pragma once

#include "authoring/file_set.hpp"
#include "classroom/assignment.hpp"

namespace lockstep::authoring {

/// The contents of an autograder zip.
FileSet gradescope_autograder(const Course& course, const classroom::Assignment& assignment);

enum class GitHost { github, gitlab };

/// A template repository: the starters, and a pipeline that checks each push.
FileSet template_repository(const Course& course, const classroom::Assignment& assignment,
                            GitHost host);

}  // namespace lockstep::authoring
