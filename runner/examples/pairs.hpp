// Which lines of an example and of its twin do the same job. A module's pairs.toml names them by
// their text, so that a pair outlives an edit that moves its lines.
#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/phrasebook.hpp"

namespace lockstep {

struct PairedLine {
    std::string file;  ///< its name
    int number = 0;
    std::string text;
};

/// A side is empty if the other has no counterpart.
struct Pair {
    std::vector<PairedLine> win32;
    std::vector<PairedLine> twin;
    std::string note;  ///< Markdown
};

constexpr const char* pairs_file_name = "pairs.toml";

/// None if the example states none. Throws Error if a text picks no line.
std::vector<Pair> pairs_of(const Course& course, const Example& example);

/// The lines of either side that make a synchronising call and are in none of `pairs`.
std::vector<PairedLine> unpaired_calls(const Example& example, const std::vector<Pair>& pairs,
                                       const Phrasebook& phrasebook);

}  // namespace lockstep
