#include <fmt/format.h>

#include "authoring/scaffold.hpp"
#include "base/escape.hpp"
#include "cli/command.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

class NewCommand : public Command {
public:
    NewCommand() : Command("new", "Start an exercise of your own, here or in --course DIR") {}

    void declare(Parameters& parameters) override {
        parameters.argument("ID", id_, "What to call it, such as ticket-counter").required();
    }

    int run(const Context& context) override {
        const std::filesystem::path course =
            context.course_folder.empty() ? "." : context.course_folder;
        const authoring::FileSet files = authoring::scaffold_exercise(id_, course);
        authoring::write_folder(files, course);
        std::vector<std::string> paths;
        std::string listing;
        for (const authoring::NewFile& file : files) {
            paths.push_back((course / file.path).lexically_normal().u8string());
            listing += "  " + terminal_safe_line(paths.back()) + "\n";
        }
        if (context.json) {
            print_json(Json::object({{"exercise", id_}, {"files", paths}}));
        } else {
            write_to(Stream::output,
                     fmt::format("Wrote a small, working exercise for you to rewrite:\n{}\n"
                                 "Next: lockstep verify --course {}\n",
                                 listing, terminal_safe_line(shell_quote(course.u8string()))));
        }
        return exit_pass;
    }

private:
    std::string id_;
};

const Registration<NewCommand> new_command;

}  // namespace
}  // namespace lockstep::cli
