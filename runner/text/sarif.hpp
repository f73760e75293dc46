// SARIF 2.1.0, with the fields that GitHub's code scanning asks for.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"

namespace lockstep {

struct SarifRule {
    std::string id;
    std::string summary;
    std::string help;
};

struct SarifLocation {
    std::string file;  ///< relative to the top of the repository, with forward slashes
    int line = 1;
    std::string message = {};  ///< what happens there, in a flow
    std::string thread = {};   ///< who does it, in a flow
    std::size_t width = 0;     ///< of the line, where it is known
};

struct SarifResult {
    std::string rule;
    std::string level;  ///< error, warning or note
    std::string message;
    SarifLocation location;
    std::vector<SarifLocation> flow = {};  ///< the steps that lead to it, in order
};

/// A log of one run of Lockstep. Each result's rule must be among `rules`.
Json sarif_log(const std::vector<SarifRule>& rules, const std::vector<SarifResult>& results);

}  // namespace lockstep
