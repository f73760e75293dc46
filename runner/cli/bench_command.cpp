#include <fmt/format.h>

#include "base/escape.hpp"
#include "checking/submission.hpp"
#include "cli/command.hpp"
#include "course/workspace.hpp"
#include "examples/bench.hpp"
#include "examples/bench_chart.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

/// More would not fit in the output that is kept of a program.
constexpr int most_repetitions = 1000;

class BenchCommand : public Command {
public:
    BenchCommand() : Command("bench", "Time an example's primitives against each other") {}

    void declare(Parameters& parameters) override {
        parameters.argument("EXAMPLE", id_, "An example that has a benchmark").required();
        parameters.flag("--mine", mine_, "Add your own address-mutex or vista-pool as a row");
        parameters.option("--submission", "PATH", submission_,
                          "The same, from this file or folder rather than the workspace");
        parameters.option("--repetitions", "N", options_.repetitions, "Of each row (default 100)");
        parameters.option("--toolchain", "NAME", toolchain_, "By default MinGW-w64")
            .one_of({"auto", "mingw", "msvc"});
        parameters.option("--timeout", "SECONDS", options_.wall_seconds,
                          "How long it may run (0 for no limit)");
    }

    int run(const Context& context) override {
        if (options_.repetitions < 1 || options_.repetitions > most_repetitions) {
            throw Error(fmt::format("--repetitions must be from 1 to {}", most_repetitions));
        }
        const Course course = context.course();
        const Benchmark benchmark = find_benchmark(course, id_);
        if (mine_ || submission_) options_.mine = find_mine(course, benchmark);
        options_.toolchain = parse_toolchain(toolchain_);
        options_.progress = [](const std::string& line) {
            write_to(Stream::errors, terminal_safe_line(line) + "...\n");
        };

        const BenchRun result = run_benchmark(course, benchmark, options_);
        if (context.json) {
            print_json(bench_json(result));
        } else if (result.failure.empty()) {
            write_to(Stream::output, render_bench_chart(result, terminal_width(), use_colour()));
        } else {
            write_to(Stream::output,
                     terminal_safe(fmt::format(
                         "With your file in it, {}\nGet `lockstep check {}` to pass first.\n",
                         result.failure, benchmark.exercise)));
        }
        return result.failure.empty() ? exit_pass : exit_fail;
    }

private:
    std::filesystem::path find_mine(const Course& course, const Benchmark& benchmark) const {
        if (benchmark.exercise.empty()) {
            throw Error("the benchmark of " + id_ + " has no row for an exercise of yours");
        }
        const Exercise exercise = course.exercise(benchmark.exercise);
        if (submission_) return find_submission(*submission_, exercise.file);
        if (const auto workspace = Workspace::here()) return workspace->file_of(exercise);
        throw Error("--mine takes " + exercise.file +
                    " from a workspace; run it inside one, or give --submission PATH");
    }

    std::string id_;
    bool mine_ = false;
    std::optional<std::filesystem::path> submission_;
    std::string toolchain_ = "auto";
    BenchOptions options_;
};

const Registration<BenchCommand> bench_command;

}  // namespace
}  // namespace lockstep::cli
