
#include "cli/command.hpp"
#include "examples/bench_chart.hpp"

namespace lockstep::cli {
namespace {

class BenchCommand : public Command {
public:
    BenchCommand() : Command("bench", "Time an example's primitives against each other") {}

    void declare(Parameters& parameters) override {
        parameters.argument("EXAMPLE", request_.example, "An example that has a benchmark")
            .required();
        parameters.flag("--mine", request_.mine,
                        "Add your own address-mutex or vista-pool as a row");
        parameters.option("--submission", "PATH", request_.submission,
                          "The same, from this file or folder rather than the workspace");
        parameters.option("--repetitions", "N", request_.options.repetitions,
                          "Of each row (default 100)");
        parameters.option("--toolchain", "NAME", toolchain_, "By default MinGW-w64")
            .one_of({"auto", "mingw", "msvc"});
        parameters.option("--timeout", "SECONDS", request_.options.wall_seconds,
                          "How long it may run (0 for no limit)");
    }

    int run(const Context& context) override {
        request_.options.toolchain = parse_toolchain(toolchain_);
        return bench_and_print(context.course(), request_, context.json) ? exit_pass : exit_fail;
    }

private:
    BenchRequest request_;
    std::string toolchain_ = "auto";
};

const Registration<BenchCommand> bench_command;

}  // namespace
}  // namespace lockstep::cli
