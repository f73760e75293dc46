// Reports for a browser. The user's text is escaped, and nothing is loaded from elsewhere.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "findings/report.hpp"

namespace lockstep {

/// A <section class="finding">: what and where, the broken clause, the timeline as lanes, who
/// waits, and the patterns. It needs finding_style and no script.
std::string finding_html(const Finding& finding);

/// An asset, of which every selector begins with ".finding".
inline constexpr const char* finding_style = "findings/assets/finding.css";

struct LessonLink {
    std::string module;   ///< its id
    std::string title;    ///< of the module and of the section
    std::string address;  ///< of the section
};

/// Given the name of a pattern or of a kind of finding, gives the section that teaches it.
using LessonFinder = std::function<std::optional<LessonLink>(const std::string& topic)>;

/// A whole page, which steps through each finding's schedule beside Report::sources.
std::string report_page(const Report& report, const LessonFinder& find_lesson = {});

}  // namespace lockstep
