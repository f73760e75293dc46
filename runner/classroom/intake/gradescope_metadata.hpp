#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::intake {

struct Submitter {
    std::string name;
    std::string student_id;
    std::string email;
    std::string handed_in;
};

/// Who handed in each `submission_N` folder, from an export's submission_metadata.yml.
/// Throws Error if the text is not YAML.
std::map<std::string, std::vector<Submitter>> read_gradescope_metadata(std::string_view yaml);

}  // namespace lockstep::intake
