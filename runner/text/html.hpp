// Pages: mustache templates, and the one shell and palette that they all have.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"

namespace lockstep {

/// A template, style sheet or script, by its path under runner/: "findings/assets/trace.css".
const std::string& asset(const std::string& path);

/// {{name}} is escaped. Only a value whose name ends in _html may go in raw, as {{{name_html}}}.
/// A section is skipped for null, false, "" and []. Throws Error if the template is malformed.
std::string fill_template(const std::string& path, const Json& values);

/// The colours, light and dark, and the few rules that every page has.
inline constexpr const char* palette_asset = "text/assets/palette.css";

struct Page {
    std::string title;
    std::string body_html;
    std::vector<std::string> assets;  ///< its style sheets and scripts, besides the palette
};

/// One file, which holds its assets and is forbidden to load anything. Scripts follow the body.
std::string standalone_page(const Page& page);

/// A page of a site, in whose folder the assets lie under their file names. Scripts come first.
std::string linked_page(const Page& page);

}  // namespace lockstep
