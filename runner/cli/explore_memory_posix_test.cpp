// The programs under fixtures/memory, each of which begins with its result:
//     // expect: pass
//     // expect: KIND at LINE
#include <fmt/format.h>

#include "cli/report_test_support.hpp"

namespace lockstep::testing {
namespace {

std::string described(const Report& report) {
    if (report.findings.empty()) return std::string(to_string(report.verdict));
    const Finding& finding = report.findings[0];
    return fmt::format("{} at {}", to_string(finding.kind), finding.place.line);
}

TEST_CASE("each program with a memory mistake, or an idiom like one, gets its result") {
    const auto programs = list_folder(cli_fixture("memory"));
    REQUIRE(!programs.empty());
    for (const std::filesystem::path& program : programs) {
        INFO(program.filename().u8string());
        const Report report = report_of({"explore", program.u8string(), "--schedules", "500"});
        CHECK("// expect: " + described(report) == split_lines(read_text_file(program)).at(0));
    }
}

}  // namespace
}  // namespace lockstep::testing
