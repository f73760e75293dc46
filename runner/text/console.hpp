// What a command says to its user, and asks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "text/styled.hpp"

namespace lockstep {

/// Prints the one object of --json, with "format": 1 first.
void print_json(const Json& object);

/// Of standard output.
Look terminal_look();

void print_lines(const std::vector<Line>& lines);

/// One line on standard error.
void tell(const std::string& sentence);
/// The same, of slow work that is beginning.
void tell_progress(const std::string& work);

/// Shows a prompt and reads a line. Empty at the end of the input.
std::optional<std::string> ask(const std::string& prompt);

/// The lines as one text without colour, for --json.
std::string plain(const std::vector<Line>& lines);

}  // namespace lockstep
