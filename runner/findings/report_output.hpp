// How `check` and `explore` show a report.
#pragma once

#include <filesystem>
#include <string>

#include "findings/html_report.hpp"
#include "findings/report.hpp"

namespace lockstep {

struct ReportOutput {
    std::filesystem::path html;
    bool all = false;
    bool json = false;
    LessonFinder find_lesson;

    /// Writes the page, if one was asked for.
    void write_page(const Report& report) const;

    /// Prints the report and writes the page. `command` is what --replay would be added to.
    void show(const Report& report, const std::string& command) const;
};

/// The token that --debug follows when it is given none: that of the first finding that has one.
std::string first_replay_token(const Report& report);

}  // namespace lockstep
