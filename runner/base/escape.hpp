// Keeping other people's text from being taken for anything but text.
#pragma once

#include <string>
#include <string_view>

namespace lockstep {

/// Valid UTF-8 that cannot move the cursor, set a colour or reorder a line: control characters
/// other than newline and tab are spelled out, as `\x1b` or `\u202e`.
std::string terminal_safe(std::string_view text);

/// The same, on one line: for names and table cells.
std::string terminal_safe_line(std::string_view text);

/// Text for an element or a quoted attribute. Characters that XML 1.0 forbids are replaced.
std::string escape_html(std::string_view text);

/// One segment of a URI's path, or several if it has slashes.
std::string percent_encode(std::string_view text);

/// One word for a POSIX shell, quoted only if it needs to be.
std::string shell_quote(std::string_view word);

/// One argument of a Windows command line, as the C runtime splits it.
std::string windows_quote(std::string_view word);

}  // namespace lockstep
