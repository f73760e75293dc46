#pragma once

#include <string>

#include "authoring/file_set.hpp"

namespace lockstep::authoring {

/// A small, complete exercise with its solutions, to be rewritten. Paths are from the top of a
/// course. Throws Error if `id` cannot name an exercise.
FileSet scaffold_exercise(const std::string& id, const std::filesystem::path& course);

}  // namespace lockstep::authoring
