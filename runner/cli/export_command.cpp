

#include "authoring/export.hpp"
#include "cli/command.hpp"

namespace lockstep::cli {
namespace {

class ExportCommand : public Command {
public:
    ExportCommand()
        : Command("export", "Write an autograder or a template repository, without solutions") {}

    void declare(Parameters& parameters) override {
        parameters.argument("SERVICE", request_.service, "Where it will run")
            .one_of({"gradescope", "github", "gitlab"})
            .required();
        parameters
            .argument("EXERCISE", request_.assignment, "An exercise, or an assignment file (.toml)")
            .required();
        parameters.option("--out", "PATH", request_.out, "The zip, or the repository's folder");
        parameters.flag("--hints", request_.hints, "Include the exercises' hints");
    }

    int run(const Context& context) override {
        authoring::export_assignment(context.course(), request_, context.json);
        return exit_pass;
    }

private:
    authoring::ExportRequest request_;
};

const Registration<ExportCommand> export_command;

}  // namespace
}  // namespace lockstep::cli
