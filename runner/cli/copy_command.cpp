
#include "cli/command.hpp"
#include "examples/playground.hpp"

namespace lockstep::cli {
namespace {

class CopyCommand : public Command {
public:
    CopyCommand() : Command("copy", "Copy an example or a lesson's bug program, to change it") {}

    void declare(Parameters& parameters) override {
        parameters.argument("NAME", name_, "An example, a program of code/bugs, or a puzzle")
            .required();
    }

    int run(const Context& context) override {
        copy_to_playground(context.course(), name_, context.json);
        return exit_pass;
    }

private:
    std::string name_;
};

const Registration<CopyCommand> copy_command;

}  // namespace
}  // namespace lockstep::cli
