// Reports for a browser. The user's text is escaped, and nothing is loaded from elsewhere.
#pragma once

#include <string>

#include "findings/report.hpp"

namespace lockstep {

/// A <section class="finding">: what and where, the broken clause, the timeline as lanes, who
/// waits, and the patterns. It needs finding_style and no script.
std::string finding_html(const Finding& finding);

/// An asset, of which every selector begins with ".finding".
inline constexpr const char* finding_style = "findings/assets/finding.css";

/// A whole page, which steps through each finding's schedule beside Report::sources.
std::string report_page(const Report& report);

}  // namespace lockstep
