#include "cli/command.hpp"
#include "workbook/study/commands.hpp"

namespace lockstep::cli {
namespace {

class ListCommand : public Command {
public:
    ListCommand() : Command("list", "Show the modules, with their examples and exercises") {}

    int run(const Context& context) override {
        workbook::list_course(context.course(), context.json);
        return exit_pass;
    }
};

const Registration<ListCommand> list_command;

}  // namespace
}  // namespace lockstep::cli
