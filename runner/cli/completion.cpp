#include "cli/completion.hpp"

#include "base/text.hpp"
#include "cli/command.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

using Words = std::vector<std::string>;

Words values_of(const Parameter& parameter, const Context& context) {
    if (parameter.value_name == "EXERCISE") return context.course().exercise_ids();
    if (parameter.value_name == "EXAMPLE") return mapped(context.course().examples(), &Example::id);
    if (parameter.value_name == "MODULE") return mapped(context.course().modules(), &Module::id);
    return parameter.allowed;
}

/// Follows a command line, word by word, to know what may come next.
class Completer {
public:
    Completer() { declare_global(parameters_, context_); }

    void pass(std::string_view word) {
        if (awaiting_) {
            if (awaiting_->names == "--course") awaiting_->store(std::string(word));
            awaiting_.reset();
        } else if (starts_with(word, "-")) {
            awaiting_ = option_named(word);
        } else if (has_command_) {
            ++arguments_passed_;
        } else {
            has_command_ = true;
            if (const Command* command = find_by(commands(), &Command::name, word))
                command->declare(parameters_);
        }
    }

    Words candidates(std::string_view partial) const {
        if (awaiting_) return values_of(*awaiting_, context_);
        if (starts_with(partial, "-")) return option_names();
        if (!has_command_) return command_names();
        int place = 0;
        for (const Parameter& parameter : parameters_.all()) {
            if (parameter.kind != Parameter::Kind::argument) continue;
            if (place++ == arguments_passed_ || parameter.repeats)
                return values_of(parameter, context_);
        }
        return {};
    }

private:
    std::optional<Parameter> option_named(std::string_view word) const {
        for (const Parameter& parameter : parameters_.all()) {
            if (parameter.kind != Parameter::Kind::option) continue;
            if (is_one_of(word, split(parameter.names, ','))) return parameter;
        }
        return std::nullopt;
    }

    Words option_names() const {
        Words names = {"--help"};
        if (!has_command_) names.emplace_back("--version");
        for (const Parameter& parameter : parameters_.all()) {
            for (const std::string_view name : split(parameter.names, ','))
                names.emplace_back(name);
        }
        return names;
    }

    static Words command_names() {
        Words names;
        for (const Command& command : commands()) {
            if (command.is_listed()) names.push_back(command.name);
        }
        return names;
    }

    Context context_;
    Parameters parameters_;
    std::optional<Parameter> awaiting_;  // the option whose value comes next
    bool has_command_ = false;
    int arguments_passed_ = 0;
};

}  // namespace

void print_completions() {
    const std::string line = environment_variable("LOCKSTEP_WORDS").value_or("\t");
    const auto words = split(line, '\t');
    Completer completer;
    for (std::size_t i = 1; i + 1 < words.size(); ++i) completer.pass(words[i]);
    for (const std::string& candidate : completer.candidates(words.back())) {
        if (starts_with(candidate, words.back())) write_to(Stream::output, candidate + "\n");
    }
}
}  // namespace lockstep::cli
