#include "cli/command.hpp"
#include "workbook/study/commands.hpp"

namespace lockstep::cli {
namespace {

class ReadCommand : public Command {
public:
    ReadCommand() : Command("read", "Read a lesson, or an exercise's task") {}

    void declare(Parameters& parameters) override {
        parameters.argument("MODULE", name_, "A module's number or name, or an exercise")
            .required();
        parameters.flag("--no-pager", no_pager_, "Print it all at once");
    }

    int run(const Context& context) override {
        workbook::show_reading(context.course(), name_, !no_pager_, context.json);
        return exit_pass;
    }

private:
    std::string name_;
    bool no_pager_ = false;
};

const Registration<ReadCommand> read_command;

}  // namespace
}  // namespace lockstep::cli
