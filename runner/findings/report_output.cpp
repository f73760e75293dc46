#include "findings/report_output.hpp"

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "findings/report_json.hpp"
#include "findings/text_report.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"

namespace lockstep {

void ReportOutput::write_page(const Report& report) const {
    if (html.empty()) return;
    // `--html queue.c` is an easy slip, since the file to explore comes next.
    const bool is_page = starts_with(to_lower(html.extension().u8string()), ".htm");
    if (!is_page && is_file(html) && !starts_with(read_file(html), "<!doctype html>")) {
        throw Error("--html would overwrite " + html.u8string() +
                    "; name a file that ends in .html");
    }
    write_file_atomically(html, report_page(report, find_lesson));
    write_to(Stream::errors, "Wrote " + terminal_safe_line(html.u8string()) + "\n");
}

void ReportOutput::show(const Report& report, const std::string& command) const {
    write_page(report);
    write_to(Stream::output,
             json ? to_json(report)
                  : report_text(report, {terminal_width(), use_colour(), all, command}));
}

std::string first_replay_token(const Report& report) {
    for (const Finding& finding : report.findings) {
        if (!finding.replay.empty()) return finding.replay;
    }
    return "";
}

}  // namespace lockstep
