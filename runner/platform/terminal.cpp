#include "platform/terminal.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "base/error.hpp"
#include "platform/system.hpp"

namespace lockstep {

int terminal_width() {
    long columns = std::strtol(environment_variable("COLUMNS").value_or("").c_str(), nullptr, 10);
    if (columns <= 0) columns = terminal_size().value_or(TerminalSize{100, 0}).columns;
    return static_cast<int>(std::clamp(columns, 20L, 1000L));
}

bool use_colour(Stream stream) {
    if (environment_variable("NO_COLOR")) return false;
    if (environment_variable("CLICOLOR_FORCE").value_or("0") != "0") return true;
    return is_terminal(stream) && environment_variable("TERM") != "dumb";
}

void write_to(Stream stream, std::string_view text) {
    std::FILE* file = stream == Stream::errors ? stderr : stdout;
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if ((std::fflush(file) != 0 || !written) && file == stdout) {
        throw Error("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

}  // namespace lockstep
