#pragma once

#include <vector>

#include "authoring/file_set.hpp"
#include "course/exercise.hpp"

namespace lockstep::authoring {

/// This very program and its host, the libraries that a bare system lacks, and the exercises'
/// compiled checks, for the folder built/ beside a folder lockstep/ of the source. They run from
/// there, wherever it is moved to, on a Linux whose C and C++ libraries are no older than this
/// one's. None on Windows.
FileSet built_checker(const std::vector<Exercise>& exercises);

}  // namespace lockstep::authoring
