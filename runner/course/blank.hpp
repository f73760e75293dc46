// An exercise's file with nothing in it but empty functions, for a learner who wants no starter.
#pragma once

#include <optional>
#include <string>

#include "course/exercise.hpp"

namespace lockstep {

/// The exercise's own blank file if it has one, or else a definition for each of its functions as
/// its headers declare them, or else a starter that is to be written from nothing anyway.
std::optional<std::string> find_blank(const Exercise& exercise);

/// The same, but throws Error, saying why, if there is none.
std::string require_blank(const Exercise& exercise);

}  // namespace lockstep
