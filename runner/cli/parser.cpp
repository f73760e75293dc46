// The only file that includes CLI11, which is slow to compile.
#include "cli/parser.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "platform/installation.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

void store(const Parameter& parameter, const std::string& value) {
    const auto& allowed = parameter.allowed;
    try {
        if (value.empty()) throw Error("the value is empty");
        if (!allowed.empty() && !is_one_of(value, allowed)) {
            throw Error(fmt::format("\"{}\" is not one of {}", value, fmt::join(allowed, ", ")));
        }
        parameter.store(value);
    } catch (const Error& failure) {
        throw Error(parameter.names + ": " + failure.what());
    }
}

void add_parameter(CLI::App& app, const Parameter& parameter) {
    if (parameter.kind == Parameter::Kind::flag) {
        app.add_flag_callback(
            parameter.names, [parameter] { parameter.store(""); }, parameter.help);
        return;
    }
    const CLI::callback_t store_all = [parameter](const CLI::results_t& values) {
        for (const std::string& value : values) store(parameter, value);
        return true;
    };
    CLI::Option* option = app.add_option(parameter.names, store_all, parameter.help);
    option->required(parameter.is_required);
    const bool positional = parameter.kind == Parameter::Kind::argument;
    if (!parameter.allowed.empty()) {
        option->type_name(fmt::format("{}", fmt::join(parameter.allowed, "|")));
    } else if (!positional) {
        option->type_name(parameter.value_name);
    }
    if (!parameter.repeats) return;
    // An option takes one value each time, so that `-I dir file.c` leaves the file alone.
    if (positional) option->expected(1, -1)->allow_extra_args();
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

/// Names the first word that nothing took, and what was probably meant.
std::string describe_extra(const CLI::App& app) {
    const std::vector<std::string> extras = app.remaining(true);
    const std::string word = extras.empty() ? "" : extras.front();
    const bool is_option = starts_with(word, "-");
    const bool has_command = !app.get_subcommands().empty();
    if (has_command && !is_option && app.remaining().empty())
        return "unexpected argument \"" + word + "\"";

    std::vector<std::string> known;
    if (is_option) {
        for (const CLI::Option* option :
             (has_command ? app.get_subcommands()[0] : &app)->get_options()) {
            for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
        }
    } else {
        known = mapped(app.get_subcommands({}), &CLI::App::get_name);
    }
    const auto meant = nearest(word, known);
    return std::string("there is no ") + (is_option ? "option" : "command") + " \"" + word + "\"" +
           (meant ? " (did you mean \"" + *meant + "\"?)" : "");
}

[[noreturn]] void usage_error(const CLI::App& app, const std::string& problem) {
    const auto chosen = app.get_subcommands();
    throw Error(problem + "; see `lockstep " + (chosen.empty() ? "" : chosen[0]->get_name() + " ") +
                "--help`");
}

}  // namespace

int run_command_line(const std::vector<std::string>& arguments) {
    CLI::App app("Learn Win32 concurrency beside portable C++17.", "lockstep");
    app.allow_windows_style_options(false);
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", "lockstep " + lockstep_version(),
                         "Print the version and exit");
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    Context context;
    std::map<std::string, std::pair<Parameters, Action>> declared;
    for (const Command& command : commands()) {
        CLI::App* parser = &app;
        if (!command.name.empty()) {
            parser = app.add_subcommand(command.name, command.summary);
            parser->group(command.is_listed() ? "Commands" : "");
        }
        auto& [parameters, action] = declared[command.name];
        action = command.declare(parameters);
        declare_global(parameters, context);
        for (const Parameter& parameter : parameters.all()) add_parameter(*parser, parameter);
    }

    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForVersion& version) {
        write_to(Stream::output, version.what() + std::string("\n"));
        return exit_pass;
    } catch (const CLI::CallForHelp&) {
        write_to(Stream::output, app.help());
        return exit_pass;
    } catch (const CLI::ParseError& failure) {
        usage_error(app, app.remaining_size(true) > 0 ? describe_extra(app) : failure.what());
    }
    const auto chosen = app.get_subcommands();
    return declared.at(chosen.empty() ? "" : chosen[0]->get_name()).second(context);
}

}  // namespace lockstep::cli
