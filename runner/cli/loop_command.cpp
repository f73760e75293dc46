#include "cli/learner.hpp"
#include "course/furnish.hpp"
#include "platform/full_screen.hpp"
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

Json status_of(const workbook::Study& study) {
    return Json::object({{"workspace", study.workspace().root().u8string()},
                         {"current", study.choose().id},
                         {"done", study.done_count()},
                         {"total", study.exercises().size()}});
}

class LoopCommand : public Command {
public:
    LoopCommand() : Command("", "Work through the exercises, checking each save") {}

    int run(const Context& context) override {
        if (context.json) {
            print_json(Workspace::here() ? status_of(workbook::require_study(context.course()))
                                         : Json::object({{"workspace", Json()}}));
        } else if (Workspace::here()) {
            work(workbook::require_study(context.course()));
        } else {
            write_to(Stream::output, how_to_begin);
        }
        return exit_pass;
    }

private:
    static void work(workbook::Study study) {
        try {
            // The course may have grown, or the folder moved, since init.
            furnish(study.workspace(), study.course());
        } catch (const Error& failure) {
            tell(std::string("warning: ") + failure.what());
        }
        workbook::Session session(study);
        if (!FullScreen::available()) return workbook::run_in_lines(session);
        workbook::run_on_screen(session);
        print_lines({{{std::to_string(session.done_count()) + " of " +
                       std::to_string(study.exercises().size()) +
                       " done. Run lockstep again to go on from " + session.exercise().id + "."}}});
    }
};

const Registration<LoopCommand> loop_command;

}  // namespace
}  // namespace lockstep::cli
