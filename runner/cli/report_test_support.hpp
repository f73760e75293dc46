// For tests that run `lockstep check` and `lockstep explore`.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "base/text.hpp"
#include "findings/report_json.hpp"
#include "platform/files.hpp"
#include "testing/folders.hpp"
#include "testing/program.hpp"

namespace lockstep::testing {

/// Runs a command with --json and without the cache of reports.
inline Report report_of(std::vector<std::string> arguments,
                        const std::filesystem::path& folder = {}) {
    arguments.insert(arguments.end(), {"--json", "--no-cache"});
    const ProcessResult result = run_lockstep(arguments, folder);
    REQUIRE_MESSAGE(result.exit_code != 2, result.errors);
    Report report = report_from_json(result.output);
    CHECK(result.exit_code == static_cast<int>(report.verdict));
    return report;
}

/// The kind of its first finding, or "pass".
inline std::string result_of(const Report& report) {
    return report.findings.empty() ? "pass" : std::string(to_string(report.findings[0].kind));
}

inline std::string timeless_json(Report report) {
    report.search_seconds = 0;
    return to_json(report);
}

/// What a command that must exit 2 says.
inline std::string complaint_of(const std::vector<std::string>& arguments) {
    const ProcessResult result = run_lockstep(arguments);
    CHECK(result.exit_code == 2);
    return result.errors;
}

inline std::filesystem::path cli_fixture(const std::string& name) {
    return source_dir() / "runner/cli/fixtures" / name;
}

/// The rows of a labels.tsv, without its heading.
inline std::vector<std::vector<std::string>> labels_in(const std::string& folder) {
    const std::string text = read_text_file(cli_fixture(folder) / "labels.tsv");
    std::vector<std::vector<std::string>> rows;
    for (const std::string_view line : split_lines(text)) {
        const std::vector<std::string_view> cells = split(line, '\t');
        rows.emplace_back(cells.begin(), cells.end());
    }
    rows.erase(rows.begin());
    return rows;
}

}  // namespace lockstep::testing
