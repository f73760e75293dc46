#include "authoring/init.hpp"
#include "cli/command.hpp"

namespace lockstep::cli {
namespace {

class InitCommand : public Command {
public:
    InitCommand() : Command("init", "Make a workspace of exercises, or bring one up to date") {}

    void declare(Parameters& parameters) override {
        parameters.argument("DIR", request_.folder, "The workspace's folder").required();
        parameters.option("--assignment", "FILE", request_.assignment,
                          "Just this assignment, without solutions or hidden checks");
        parameters.flag("--hints", request_.hints,
                        "With --assignment: include the exercises' hints");
        parameters.flag("--blank", request_.blank,
                        "Empty functions in place of each starter that you have not changed");
    }

    int run(const Context& context) override {
        authoring::init_workspace(request_, context.course_folder, context.json);
        return exit_pass;
    }

private:
    authoring::InitRequest request_;
};

const Registration<InitCommand> init_command;

}  // namespace
}  // namespace lockstep::cli
