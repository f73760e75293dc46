
#include "cli/command.hpp"
#include "workbook/play/play.hpp"

namespace lockstep::cli {
namespace {

class PlayCommand : public Command {
public:
    PlayCommand() : Command("play", "Be the scheduler of a puzzle, a program or your exercise") {}

    void declare(Parameters& parameters) override {
        parameters.argument("TARGET", request_.target,
                            "A puzzle, an exercise or a file; by default, your current exercise");
        parameters.option("--moves", "1,2,1", request_.moves,
                          "Make these moves, print the state and exit");
        parameters.flag("--show", request_.show, "Print a schedule that fails, and exit");
        parameters.option("--submission", "PATH", request_.submission,
                          "For an exercise: the file to play");
        parameters.option("--only", "CHECK", request_.only_check,
                          "For an exercise: the check to play");
    }

    int run(const Context& context) override {
        workbook::play(context.course(), request_, context.json);
        return exit_pass;
    }

private:
    workbook::PlayRequest request_;
};

const Registration<PlayCommand> play_command;

}  // namespace
}  // namespace lockstep::cli
