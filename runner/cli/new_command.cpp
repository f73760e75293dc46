
#include "authoring/scaffold.hpp"
#include "cli/command.hpp"

namespace lockstep::cli {
namespace {

class NewCommand : public Command {
public:
    NewCommand() : Command("new", "Start an exercise of your own, here or in --course DIR") {}

    void declare(Parameters& parameters) override {
        parameters.argument("ID", id_, "What to call it, such as ticket-counter").required();
    }

    int run(const Context& context) override {
        const fs::path course = context.course_folder.empty() ? "." : context.course_folder;
        authoring::start_exercise(id_, course, context.json);
        return exit_pass;
    }

private:
    std::string id_;
};

const Registration<NewCommand> new_command;

}  // namespace
}  // namespace lockstep::cli
