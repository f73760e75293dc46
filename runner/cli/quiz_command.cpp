#include "cli/command.hpp"
#include "workbook/study/commands.hpp"

namespace lockstep::cli {
namespace {

class QuizCommand : public Command {
public:
    QuizCommand() : Command("quiz", "Answer interview questions, the missed ones first") {}

    void declare(Parameters& parameters) override {
        parameters.argument("MODULE", module_, "By default, ten questions from the whole course");
        parameters.option("--count", "N", count_, "Ask at most this many");
    }

    int run(const Context& context) override {
        workbook::give_quiz(context.course(), module_, count_, context.json);
        return exit_pass;
    }

private:
    std::string module_;
    std::optional<std::size_t> count_;
};

const Registration<QuizCommand> quiz_command;

}  // namespace
}  // namespace lockstep::cli
