#include "cli/command.hpp"
#include "workbook/study/commands.hpp"

namespace lockstep::cli {
namespace {

class DoctorCommand : public Command {
public:
    DoctorCommand() : Command("doctor", "Try each tool, and say how to install what is missing") {}

    int run(const Context& context) override {
        return workbook::run_doctor(context.json) ? exit_pass : exit_error;
    }
};

const Registration<DoctorCommand> doctor_command;

}  // namespace
}  // namespace lockstep::cli
