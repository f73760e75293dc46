#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep::audit {

struct AuditRequest {
    std::filesystem::path path;
    std::vector<std::string> excluded;
    std::string encoding;
    std::string format = "table";  ///< or markdown, csv, json or sarif
    bool every_detail = false;
};

/// Prints the audit in the words of the course's phrasebook, and says whether it found a hazard.
bool audit_and_print(const AuditRequest& request, const std::filesystem::path& course);

}  // namespace lockstep::audit
