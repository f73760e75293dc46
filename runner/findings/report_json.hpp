#pragma once

#include <string>
#include <string_view>

#include "base/json_fields.hpp"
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

/// For a report inside a larger document.
Json to_json_value(const Report& report, JsonDetail detail = JsonDetail::published);
void complete_report_fields(JsonFields& fields, Report& report);

}  // namespace lockstep
