#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace lockstep {

/// Read a constant one with at() or value(): its [] aborts on a missing key.
using Json = nlohmann::ordered_json;

/// Throws Error if `text` is not JSON.
Json parse_json(std::string_view text);

/// On one line, or indented by so many spaces. Unlike dump(), it accepts bytes that are not UTF-8,
/// as a program's output may hold, and replaces them.
std::string json_text(const Json& json, int indent = -1);

}  // namespace lockstep
