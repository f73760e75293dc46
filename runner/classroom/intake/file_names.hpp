// Names of files as text. Two names that differ must stay different, since each may be a student.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lockstep::intake {

/// The name in UTF-8, if it is that already or all of it is text in `encoding` (see decode_text).
std::optional<std::string> decoded_name(std::string_view bytes, const std::string& encoding);

/// With each byte beyond ASCII, and each backslash, spelled as %XX.
std::string spelled_name(std::string_view bytes);

}  // namespace lockstep::intake
