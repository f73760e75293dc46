// An example beside its twin: in two columns or, on a narrow terminal, one above the other.
#pragma once

#include <string>

#include "examples/run.hpp"

namespace lockstep {

struct RunRequest {
    std::string name;     ///< of an example, or of a file
    fs::path twin;        ///< a second file, if any
    bool source = false;  ///< show the two sources, and run nothing
    RunOptions options;
};

Verdict run_and_print(const Course& course, RunRequest request, bool json);

}  // namespace lockstep
