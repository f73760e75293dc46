// The guest's standard streams.
#pragma once

#include <string_view>

namespace lockstep::checker {

enum class Stream { input, output, error };

void write_stream(Stream stream, std::string_view text);

}  // namespace lockstep::checker
