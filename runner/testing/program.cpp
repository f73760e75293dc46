#include "testing/program.hpp"

#include "platform/system.hpp"
#include "testing/folders.hpp"

namespace lockstep::testing {

ProcessRequest lockstep_request(const std::vector<std::string>& arguments,
                                const std::filesystem::path& folder) {
    ProcessRequest request;
    request.directory = folder;
    request.arguments = {(binary_dir() / "lockstep").u8string() + program_suffix};
    request.arguments.insert(request.arguments.end(), arguments.begin(), arguments.end());
    request.environment = {{"NO_COLOR", "1"}, {"COLUMNS", "100"}};
    request.limits.output_bytes = 0;
    return request;
}

ProcessResult run_lockstep(const std::vector<std::string>& arguments,
                           const std::filesystem::path& folder) {
    return run_process(lockstep_request(arguments, folder));
}

}  // namespace lockstep::testing
