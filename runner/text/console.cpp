#include "text/console.hpp"

#include <iostream>

#include "base/escape.hpp"
#include "platform/terminal.hpp"

namespace lockstep {

void print_json(const Json& object) {
    Json whole = Json::object({{"format", 1}});
    whole.update(object);
    write_to(Stream::output, json_text(whole, 2) + "\n");
}

Look terminal_look() {
    return {terminal_width(), use_colour()};
}

void print_lines(const std::vector<Line>& lines) {
    write_to(Stream::output, paint_text(lines, use_colour()));
}

void tell(const std::string& sentence) {
    write_to(Stream::errors, terminal_safe_line(sentence) + "\n");
}

void tell_progress(const std::string& work) {
    tell(work + "...");
}

std::optional<std::string> ask(const std::string& prompt) {
    write_to(Stream::errors, prompt);
    std::string line;
    const bool answered = static_cast<bool>(std::getline(std::cin, line));
    if (!answered || !is_terminal(Stream::input)) write_to(Stream::errors, "\n");
    return answered ? std::optional(line) : std::nullopt;
}

std::string plain(const std::vector<Line>& lines) {
    return paint_text(lines, false);
}

}  // namespace lockstep
