
#include "cli/shared_options.hpp"
#include "examples/run.hpp"
#include "examples/side_by_side.hpp"

namespace lockstep::cli {
namespace {

class RunCommand : public Command {
public:
    RunCommand() : Command("run", "Run an example beside its twin, or your own program") {}

    void declare(Parameters& parameters) override {
        parameters
            .argument("EXAMPLE", request_.name,
                      "An example from `lockstep list`, or a C or C++ file")
            .required();
        parameters.argument("TWIN", request_.twin, "A second file, to run beside the first");
        parameters.flag("--source", request_.source,
                        "Show the two sources instead, with their parts level");
        parameters
            .option("--toolchain", "NAME", toolchain_,
                    "By default MinGW-w64, or the model without it or Wine")
            .one_of(toolchain_names());
        parameters.option("--timeout", "SECONDS", request_.options.wall_seconds,
                          "How long each side may run (default 30; 0 for no limit)");
    }

    int run(const Context& context) override {
        request_.options.toolchain = parse_toolchain(toolchain_);
        return exit_status(run_and_print(context.course(), request_, context.json));
    }

private:
    RunRequest request_;
    std::string toolchain_ = "auto";
};

const Registration<RunCommand> run_command;

}  // namespace
}  // namespace lockstep::cli
