// The commands about one exercise of the workspace.
#include "cli/command.hpp"
#include "workbook/study/commands.hpp"

namespace lockstep::cli {
namespace {

class ExerciseCommand : public Command {
public:
    using Command::Command;

    void declare(Parameters& parameters) override {
        parameters.argument("EXERCISE", exercise_, "By default, the one that you are working on");
    }

protected:
    std::string exercise_;
};

class HintCommand : public ExerciseCommand {
public:
    HintCommand() : ExerciseCommand("hint", "Show one more hint for an exercise") {}

    int run(const Context& context) override {
        workbook::give_hint(context.course(), exercise_, context.json);
        return exit_pass;
    }
};

class SolutionCommand : public ExerciseCommand {
public:
    SolutionCommand()
        : ExerciseCommand("solution", "Show an exercise's solution as a diff against your file") {}

    void declare(Parameters& parameters) override {
        ExerciseCommand::declare(parameters);
        parameters.flag("-y,--yes", confirmed_, "Do not ask, even if you have not passed it");
    }

    int run(const Context& context) override {
        workbook::show_solution(context.course(), exercise_, confirmed_, context.json);
        return exit_pass;
    }

private:
    bool confirmed_ = false;
};

class ResetCommand : public ExerciseCommand {
public:
    ResetCommand() : ExerciseCommand("reset", "Put an exercise's starter back, keeping a backup") {}

    void declare(Parameters& parameters) override {
        ExerciseCommand::declare(parameters);
        parameters.flag("--blank", blank_, "Start from the header and empty functions instead");
    }

    int run(const Context& context) override {
        workbook::start_again(context.course(), exercise_, blank_, context.json);
        return exit_pass;
    }

private:
    bool blank_ = false;
};

class TickCommand : public ExerciseCommand {
public:
    TickCommand() : ExerciseCommand("tick", "Mark a prose exercise as done, on your own word") {}

    int run(const Context& context) override {
        workbook::tick_off(context.course(), exercise_, context.json);
        return exit_pass;
    }
};

const Registration<HintCommand> hint_command;
const Registration<SolutionCommand> solution_command;
const Registration<ResetCommand> reset_command;
const Registration<TickCommand> tick_command;

}  // namespace
}  // namespace lockstep::cli
