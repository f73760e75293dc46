#include "cli/learner.hpp"
#include "platform/terminal.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::cli {
namespace {

class HintCommand : public ExerciseCommand {
public:
    HintCommand() : ExerciseCommand("hint", "Show one more hint for an exercise") {}

private:
    int run_on(workbook::Study& study, const Exercise& exercise, bool json) override {
        study.take_hint(exercise);
        if (json) {
            print_json(Json::object({{"exercise", exercise.id},
                                     {"hints", study.hints_taken(exercise)},
                                     {"total", exercise.hints.size()}}));
            return exit_pass;
        }
        print_lines({{{exercise.id, Ink::bold}}});
        print_lines(workbook::lay_out_hints(study, exercise, terminal_width()));
        if (study.hints_taken(exercise).size() == exercise.hints.size()) {
            print_lines({{}, {{"There are no more. See the answer with: lockstep solution"}}});
        }
        return exit_pass;
    }
};

const Registration<HintCommand> hint_command;

}  // namespace
}  // namespace lockstep::cli
