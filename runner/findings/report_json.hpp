#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "findings/report.hpp"

namespace lockstep {

enum class JsonDetail {
    published,  ///< what --json prints
    complete,   ///< also the user's sources, so that a stored report can be shown again
};

/// One indented object with "format": 1, and a final newline.
std::string to_json(const Report& report, JsonDetail detail = JsonDetail::published);

/// Reads either detail. Throws Error if the text is damaged or of another format.
Report report_from_json(std::string_view text);

/// The same two, for a report inside a larger document.
Json to_json_value(const Report& report, JsonDetail detail = JsonDetail::published);
Report report_from_json_value(const Json& json);

}  // namespace lockstep
