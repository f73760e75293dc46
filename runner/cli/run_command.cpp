#include <algorithm>

#include "base/escape.hpp"
#include "cli/command.hpp"
#include "examples/model_side.hpp"
#include "examples/run.hpp"
#include "examples/side_by_side.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

SideBySideStyle terminal_style() {
    return {static_cast<std::size_t>(terminal_width()), use_colour()};
}

class RunCommand : public Command {
public:
    RunCommand() : Command("run", "Run an example beside its twin, or your own program") {}

    void declare(Parameters& parameters) override {
        parameters.argument("EXAMPLE", id_, "An example from `lockstep list`, or a C or C++ file")
            .required();
        parameters.argument("TWIN", twin_, "A second file, to run beside the first");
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
        if (names_files(course)) return run_files(context);
        const Example example = course.example(id_);
        if (source_) return show_sources(example, context);
        return show(run_example(course, example, options()), context);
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

    /// An example's id wins over a file of the same name.
    bool names_files(const Course& course) const {
        const std::vector<Example> examples = course.examples();
        const bool is_example = std::any_of(examples.begin(), examples.end(),
                                            [&](const Example& one) { return one.id == id_; });
        if (is_example && !twin_.empty()) {
            throw Error(id_ + " is an example, and has its own twin; for a file, write ./" + id_);
        }
        return !is_example && (is_file(fs::u8path(id_)) || !twin_.empty() ||
                               id_.find_first_of("./\\") != std::string::npos);
    }

    int run_files(const Context& context) const {
        const fs::path first = fs::u8path(id_);
        for (const fs::path& file : {first, twin_}) {
            if (is_folder(file)) throw Error(file.u8string() + " is a folder; name a file in it");
            if (!file.empty() && !is_file(file)) throw Error("there is no file " + file.u8string());
        }
        if (source_) {
            if (twin_.empty()) throw Error("--source sets two files side by side; name the second");
            Example pair;
            pair.win32 = first;
            pair.twin = twin_;
            return show_sources(pair, context);
        }
        const SideRun side = run_file(first, options());
        if (!twin_.empty()) return show({"", "", side, run_file(twin_, options())}, context);
        if (context.json) {
            print_json(lone_run_json(side));
        } else {
            write_to(Stream::output, render_lone_run(side, terminal_style()));
        }
        if (side.exit_code == 0) return exit_pass;
        return side.conclusive ? exit_fail : exit_inconclusive;
    }

    RunOptions options() const {
        RunOptions options;
        options.toolchain = parse_toolchain(toolchain_);
        options.wall_seconds = timeout_;
        options.run_on_model = run_side_on_model;
        options.progress = [](const std::string& line) {
            write_to(Stream::errors, terminal_safe_line(line) + "...\n");
        };
        return options;
    }

    static int show(const ExampleRun& run, const Context& context) {
        if (context.json) {
            print_json(example_run_json(run));
        } else {
            write_to(Stream::output, render_example_run(run, terminal_style()));
        }
        if (run.agree()) return exit_pass;
        return run.is_conclusive() ? exit_fail : exit_inconclusive;
    }

    std::string id_;
    fs::path twin_;
    bool source_ = false;
    std::string toolchain_ = "auto";
    double timeout_ = 30;
};

const Registration<RunCommand> run_command;

}  // namespace
}  // namespace lockstep::cli
