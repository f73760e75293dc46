// `grade` and `merge`. Each writes the reports, says what needs the instructor's attention, and
// returns false if the machine's failure has left a student without a mark.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "platform/files.hpp"

namespace lockstep::classroom {

struct ClassOutput {
    fs::path folder;
    fs::path roster;  ///< like the rest, empty if it is not given
    std::string column;
    fs::path adjustments;
    std::string encoding;
    bool json = false;
};

struct GradeRequest {
    std::string assignment;  ///< an exercise's id, or an assignment file
    fs::path submissions;
    std::string shard = "1/1";
    int jobs = 0;  ///< 0 for one a core
    bool add = false;
    bool no_cache = false;
    bool no_sandbox = false;
};

bool grade_and_publish(const Course& course, const GradeRequest& request,
                       const ClassOutput& output);
bool merge_and_publish(const std::vector<fs::path>& shard_folders, const ClassOutput& output);

}  // namespace lockstep::classroom
