#include "base/escape.hpp"
#include "cli/command.hpp"
#include "examples/model_side.hpp"
#include "examples/run.hpp"
#include "examples/side_by_side.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

SideBySideStyle terminal_style() {
    return {static_cast<std::size_t>(terminal_width()), use_colour()};
}

class RunCommand : public Command {
public:
    RunCommand() : Command("run", "Run a Win32 example beside its C++17 twin") {}

    void declare(Parameters& parameters) override {
        parameters.argument("EXAMPLE", id_, "An example from `lockstep list`").required();
        parameters.flag("--source", source_,
                        "Show the two sources instead, with their parts level");
        parameters
            .option("--toolchain", "NAME", toolchain_,
                    "By default MinGW-w64, or the model without it or Wine")
            .one_of(toolchain_names());
        parameters.option("--timeout", "SECONDS", timeout_,
                          "How long each side may run (default 30; 0 for no limit)");
    }

    int run(const Context& context) override {
        const Course course = context.course();
        const Example example = course.example(id_);
        return source_ ? show_sources(example, context) : run_sides(course, example, context);
    }

private:
    static int show_sources(const Example& example, const Context& context) {
        const auto parts = level_parts(split_into_parts(read_example_files(example.win32)),
                                       split_into_parts(read_example_files(example.twin)));
        const std::vector<Pair> pairs =
            example.module.empty() ? std::vector<Pair>() : pairs_of(context.course(), example);
        if (context.json) {
            Json json = example_sources_json(example.id, parts);
            json["pairs"] = pairs_json(example, pairs);
            print_json(json);
        } else {
            write_to(Stream::output, render_example_sources(parts, terminal_style()) +
                                         render_pairs(pairs, terminal_style()));
        }
        return exit_pass;
    }

    int run_sides(const Course& course, const Example& example, const Context& context) const {
        RunOptions options;
        options.toolchain = parse_toolchain(toolchain_);
        options.wall_seconds = timeout_;
        options.run_on_model = run_side_on_model;
        options.progress = [](const std::string& line) {
            write_to(Stream::errors, terminal_safe_line(line) + "...\n");
        };
        const ExampleRun run = run_example(course, example, options);
        if (context.json) {
            print_json(example_run_json(run));
        } else {
            write_to(Stream::output, render_example_run(run, terminal_style()));
        }
        if (run.agree()) return exit_pass;
        return run.win32.conclusive ? exit_fail : exit_inconclusive;
    }

    std::string id_;
    bool source_ = false;
    std::string toolchain_ = "auto";
    double timeout_ = 30;
};

const Registration<RunCommand> registration;

}  // namespace
}  // namespace lockstep::cli
