#include "cli/command.hpp"
#include "platform/terminal.hpp"
#include "workbook/loop/session.hpp"

namespace lockstep::cli {
namespace {

constexpr const char* how_to_begin = R"(Lockstep teaches Win32 concurrency beside portable C++17.

  lockstep init DIR       make a workspace of exercises; then run lockstep in it
  lockstep list           see the course
  lockstep read 01        read the first lesson
  lockstep explore FILE   find the interleaving that breaks a program of your own
  lockstep doctor         see whether this machine has the tools
  lockstep --help         everything else
)";

class LoopCommand : public Command {
public:
    LoopCommand() : Command("", "Work through the exercises, checking each save") {}

    int run(const Context& context) override {
        if (Workspace::here()) {
            workbook::run_loop(context.course(), context.json);
        } else if (context.json) {
            print_json(Json::object({{"workspace", Json()}}));
        } else {
            write_to(Stream::output, how_to_begin);
        }
        return exit_pass;
    }
};

const Registration<LoopCommand> loop_command;

}  // namespace
}  // namespace lockstep::cli
