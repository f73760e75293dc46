#include "authoring/verify/verify.hpp"
#include "cli/command.hpp"

namespace lockstep::cli {
namespace {

class VerifyCommand : public Command {
public:
    VerifyCommand() : Command("verify", "Check the course itself") {}

    void declare(Parameters& parameters) override {
        parameters.argument("NAME", options_.only, "Modules, exercises or examples (default: all)");
        parameters.flag("--static", options_.static_only, "Compile and run nothing");
        parameters.flag("--no-exercises", options_.skip_exercises,
                        "Leave out the modules' exercises");
        parameters.flag("--update", options_.update, "Rewrite the lessons' excerpts and traces");
        parameters.flag("--brief", brief_, "One line for each problem");
        parameters.option("-j,--jobs", "N", options_.jobs, "Tasks at once (default: one a core)");
    }

    int run(const Context& context) override {
        const bool sound =
            verify::verify_and_print(context.course(), options_, brief_, context.json);
        return sound ? exit_pass : exit_fail;
    }

private:
    verify::Options options_;
    bool brief_ = false;
};

const Registration<VerifyCommand> verify_command;

}  // namespace
}  // namespace lockstep::cli
