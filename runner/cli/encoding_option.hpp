#pragma once

#include "base/escape.hpp"
#include "cli/command.hpp"
#include "platform/encoding.hpp"

namespace lockstep::cli {

inline void declare_encoding(Parameters& parameters, std::string& encoding) {
    Parameter& option = parameters.option(
        "--encoding", "NAME", encoding,
        "Of files that are not Unicode, such as shift-jis or cp1251 (default: windows-1252)");
    option.store = [&encoding](const std::string& name) {
        require_encoding(name);
        encoding = name;
    };
}

/// For a command that repeats this one.
inline std::string encoding_flag(const std::string& encoding) {
    return encoding.empty() ? "" : " --encoding " + shell_quote(encoding);
}

}  // namespace lockstep::cli
