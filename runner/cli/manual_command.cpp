// Writes the man page's list of commands and options. The build puts it into
// packaging/lockstep.1.in.
#include "base/text.hpp"
#include "cli/command.hpp"
#include "platform/files.hpp"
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

std::string section_for(Command& command) {
    Parameters parameters;
    command.declare(parameters);
    std::string usage(trim("lockstep " + command.name()));
    for (const Parameter& parameter : parameters.all()) {
        if (parameter.kind != Parameter::Kind::argument) continue;
        const std::string name = parameter.names + (parameter.repeats ? "..." : "");
        usage += parameter.is_required ? " " + name : " [" + name + "]";
    }
    return ".SS " + roff(usage) + "\n" + roff(command.summary()) + ".\n" + entries_for(parameters);
}

class ManualCommand : public Command {
public:
    ManualCommand() : Command("__manual", "Fill in the man page") {}

    void declare(Parameters& parameters) override {
        parameters
            .argument("TEMPLATE", template_, "The page, with @COMMANDS@, @OPTIONS@ and @VERSION@")
            .required();
        parameters.argument("OUT", out_, "Where to write it").required();
    }

    int run(const Context& /*context*/) override {
        std::string commands;
        for (const auto& command : make_commands()) {
            if (command->is_listed() || command->name().empty()) commands += section_for(*command);
        }
        Context unused;
        Parameters global;
        declare_global(global, unused);

        std::string page = replace_all(read_text_file(template_), "@VERSION@", lockstep_version());
        page = replace_all(replace_all(page, "@COMMANDS@\n", commands), "@OPTIONS@\n",
                           entries_for(global));
        write_file(out_, page);
        return exit_pass;
    }

private:
    std::filesystem::path template_;
    std::filesystem::path out_;
};

const Registration<ManualCommand> manual_command;

}  // namespace
}  // namespace lockstep::cli
