#pragma once

#include <string>

#include "authoring/file_set.hpp"
#include "platform/files.hpp"

namespace lockstep::authoring {

/// Writes a small, complete exercise with its solutions, to be rewritten, and lists its files.
/// Throws Error if `id` cannot name an exercise.
void start_exercise(const std::string& id, const fs::path& course, bool json);

}  // namespace lockstep::authoring
