#include "base/escape.hpp"
#include "checking/explore.hpp"
#include "checking/explore_flags.hpp"
#include "cli/command.hpp"
#include "cli/shared_options.hpp"
#include "workbook/study/lesson_links.hpp"

namespace lockstep::cli {
namespace {

class ExploreCommand : public Command {
public:
    ExploreCommand() : Command("explore", "Search the schedules of any program with a main") {}

    void declare(Parameters& parameters) override {
        parameters
            .argument("FILE", files_,
                      "The program's C or C++ files, or its .vcxproj or compile_commands.json")
            .required();
        parameters.option("--strategy", "NAME", flags_.strategy, "How to search (default: auto)")
            .one_of(ExploreFlags::strategies());
        parameters.option("--schedules", "N", flags_.schedules, "The most schedules to try");
        parameters.option("--seed", "N", flags_.options.seed, "For the random strategies");
        parameters.option("-j,--jobs", "N", flags_.options.jobs,
                          "Cores for the random and pct strategies (default: all)");
        parameters
            .option("--timeouts", "WHEN", flags_.timeouts,
                    "A timeout may expire at any time (the default), or only when all are idle")
            .one_of({"any", "idle"});
        parameters
            .option("--volatile", "RULES", flags_.volatile_rules,
                    "With ms, volatile orders memory (the default with windows.h)")
            .one_of({"ms", "iso"});
        parameters
            .option("--races", "WHAT", flags_.races,
                    "Report a race (the default), or go on and schedule its accesses")
            .one_of({"report", "schedule"});
        parameters.flag("--faults", flags_.options.faults,
                        "Fail each Create* and allocation in turn");
        parameters.option("-I", "DIR", flags_.options.include_dirs, "Look for headers here too");
        parameters.option("-D", "NAME[=VALUE]", flags_.options.defines, "Define a macro");
        parameters.option("--arg", "TEXT", flags_.options.arguments, "Give main an argument");
        parameters.option("--stdin", "FILE", flags_.options.input, "Give the program this input");
        parameters.option("--file", "FILE", flags_.options.files, "Let the program open this file");
        parameters
            .option("--std", "NAME", flags_.standard, "The C++ standard (default: what it needs)")
            .one_of({"c++17", "c++20", "c++23"});
        parameters.option("--replay", "TOKEN", flags_.options.replay, "Repeat one schedule");
        parameters.flag("--debug", debug_, "Replay under gdb, stopped at the failing step");
        parameters.flag("--no-cache", no_cache_, "Search again, even if nothing has changed");
        declare_encoding(parameters, flags_.options.encoding);
        declare_report_options(parameters, output_);
    }

    int run(const Context& context) override {
        ExploreOptions options = flags_.to_options();
        options.use_cache = !no_cache_;
        if (debug_ && options.replay.empty()) {
            options.replay = first_replay_token(explore_program(files_, options));
        }
        options.debug = debug_ && !options.replay.empty();
        std::string command = "lockstep explore";
        for (const auto& file : files_) command += " " + shell_quote(file.u8string());
        const Report report = explore_program(files_, options);
        output_.json = context.json;
        if (!output_.html.empty()) output_.find_lesson = workbook::lesson_finder(context.course());
        output_.show(report, command + encoding_flag(options.encoding));
        return exit_status(report.verdict);
    }

private:
    std::vector<std::filesystem::path> files_;
    ExploreFlags flags_;
    bool debug_ = false;
    bool no_cache_ = false;
    ReportOutput output_;
};

const Registration<ExploreCommand> explore_command;

}  // namespace
}  // namespace lockstep::cli
