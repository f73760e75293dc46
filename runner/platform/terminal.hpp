#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lockstep {

enum class Stream { input, output, errors };

bool is_terminal(Stream stream);

struct TerminalSize {
    int columns = 0;
    int rows = 0;
};

/// Empty unless the stream is a terminal that knows its size.
std::optional<TerminalSize> terminal_size(Stream stream = Stream::output);

/// COLUMNS if it is set, else the width of the terminal on standard output, else 100.
int terminal_width();

/// True on a terminal, unless NO_COLOR is set or TERM is dumb. CLICOLOR_FORCE=1 colours a pipe.
bool use_colour(Stream stream = Stream::output);

/// Makes the standard streams carry UTF-8 and escape sequences unchanged. main calls it once.
void prepare_terminal();

/// Writes and flushes. Throws Error if standard output cannot take it, as on a full disk.
void write_to(Stream stream, std::string_view text);

}  // namespace lockstep
