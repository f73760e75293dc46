#include <algorithm>

#include "base/escape.hpp"
#include "cli/command.hpp"
#include "course/workspace.hpp"
#include "examples/playground.hpp"
#include "platform/files.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> shown(const std::vector<fs::path>& files) {
    std::vector<std::string> names(files.size());
    std::transform(files.begin(), files.end(), names.begin(), shown_path);
    return names;
}

class CopyCommand : public Command {
public:
    CopyCommand() : Command("copy", "Copy an example or a lesson's bug program, to change it") {}

    void declare(Parameters& parameters) override {
        parameters.argument("NAME", name_, "An example, a program of code/bugs, or a puzzle")
            .required();
    }

    int run(const Context& context) override {
        const std::optional<Workspace> workspace = Workspace::here();
        const fs::path root = workspace ? workspace->root() : fs::current_path();
        const Copy copy = copy_program(context.course(), name_, root / "playground");
        if (context.json) {
            print_json(Json::object({{"programs", shown(copy.programs)},
                                     {"written", shown(copy.written)},
                                     {"kept", shown(copy.kept)}}));
        } else {
            describe(copy);
        }
        return exit_pass;
    }

private:
    static void describe(const Copy& copy) {
        std::vector<Line> lines;
        for (const std::string& file : shown(copy.written)) lines.push_back({{"Wrote " + file}});
        for (const std::string& file : shown(copy.kept)) {
            lines.push_back({{"Kept your " + file, Ink::warning}});
        }
        const std::vector<std::string> programs = shown(copy.programs);
        std::string run = "  lockstep run";
        for (const std::string& program : programs) run += " " + shell_quote(program);
        append(lines, {{},
                       {{"Change it, then try:"}},
                       {{run, Ink::code}},
                       {{"  lockstep explore " + shell_quote(programs.front()), Ink::code}},
                       {{"  lockstep play " + shell_quote(programs.front()), Ink::code}}});
        print_lines(lines);
    }

    std::string name_;
};

const Registration<CopyCommand> copy_command;

}  // namespace
}  // namespace lockstep::cli
