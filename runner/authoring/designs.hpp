// The submissions that come with an exercise, and what each must get.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/exercise.hpp"

namespace lockstep {

struct WrongDesign {
    std::filesystem::path file;
    std::string finding;  ///< a kind, such as "deadlock"
    std::string check;    ///< the check that must give it
};

/// The solution, then the files of correct/.
std::vector<std::filesystem::path> correct_designs(const Exercise& exercise);

/// The files of wrong/.
std::vector<std::filesystem::path> wrong_design_files(const Exercise& exercise);

/// Reads the first line, `// expect: KIND in "CHECK"`. Throws Error if it is anything else.
WrongDesign read_wrong_design(const std::filesystem::path& file);

}  // namespace lockstep
