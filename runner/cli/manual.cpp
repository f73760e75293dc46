#include "cli/manual.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "platform/installation.hpp"

namespace lockstep::cli {
namespace {

std::string roff(std::string_view text) {
    return "\\&" +
           replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "`", "\\(ga");
}

std::string entry_for(const Parameter& parameter) {
    std::string value = parameter.allowed.empty() ? parameter.value_name : "";
    for (const std::string& choice : parameter.allowed)
        value += (value.empty() ? "" : "|") + choice;
    std::string tag;
    if (parameter.kind != Parameter::Kind::argument)
        tag = "\\fB" + roff(replace_all(parameter.names, ",", ", ")) + "\\fR ";
    return ".TP\n" + tag + "\\fI" + roff(value) + "\\fR\n" + roff(parameter.help) + "\n";
}

std::string entries_for(const Parameters& parameters) {
    std::string entries;
    for (const Parameter& parameter : parameters.all()) entries += entry_for(parameter);
    return entries;
}

std::string section_for(const Command& command) {
    Parameters parameters;
    command.declare(parameters);
    std::string usage(trim("lockstep " + command.name));
    for (const Parameter& parameter : parameters.all()) {
        if (parameter.kind != Parameter::Kind::argument) continue;
        const std::string name = parameter.names + (parameter.repeats ? "..." : "");
        usage += parameter.is_required ? " " + name : " [" + name + "]";
    }
    return ".SS " + roff(usage) + "\n" + roff(command.summary) + ".\n" + entries_for(parameters);
}

}  // namespace

std::string filled_manual(std::string page) {
    std::string sections;
    for (const Command& command : commands()) {
        if (command.is_listed() || command.name.empty()) sections += section_for(command);
    }
    Context unused;
    Parameters global;
    declare_global(global, unused);
    page = replace_all(page, "@VERSION@", lockstep_version());
    page = replace_all(page, "@COMMANDS@\n", sections);
    return replace_all(page, "@OPTIONS@\n", entries_for(global));
}
}  // namespace lockstep::cli
