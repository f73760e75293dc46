#pragma once

#include "base/json.hpp"
#include "course/module.hpp"

namespace lockstep::site {

/// The states of a puzzle's program and the moves between them, as the checker finds them and as
/// puzzle.js reads them: see docs/book.md. Throws Error unless some schedules win and some do not.
Json puzzle_graph(const Puzzle& puzzle);

}  // namespace lockstep::site
