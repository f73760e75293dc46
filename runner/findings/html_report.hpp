// Reports for a browser. The user's text is escaped, and nothing is loaded from elsewhere.
#pragma once

#include <string>
#include <string_view>

#include "base/escape.hpp"
#include "findings/report.hpp"

namespace lockstep {

/// A <section class="finding">: what and where, the broken clause, the timeline as lanes, who
/// waits, and the patterns. It needs finding_css() and no script.
std::string finding_html(const Finding& finding);

/// The rules for finding_html, light and dark. Every selector begins with ".finding".
std::string_view finding_css();

/// A whole page, which steps through each finding's schedule beside Report::sources.
std::string report_page(const Report& report);

}  // namespace lockstep
