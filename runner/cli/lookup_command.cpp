#include "cli/command.hpp"
#include "workbook/study/commands.hpp"

namespace lockstep::cli {
namespace {

class LookupCommand : public Command {
public:
    LookupCommand() : Command("lookup", "Translate a name between Win32, C++17 and POSIX") {}

    void declare(Parameters& parameters) override {
        parameters.argument("NAME", words_, "Such as SRWLOCK, shared_mutex or sem_t").required();
    }

    int run(const Context& context) override {
        workbook::look_up(context.course(), words_, context.json);
        return exit_pass;
    }

private:
    std::vector<std::string> words_;
};

const Registration<LookupCommand> lookup_command;

}  // namespace
}  // namespace lockstep::cli
