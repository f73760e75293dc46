#include "cli/learner.hpp"

namespace lockstep::cli {
namespace {

class TickCommand : public ExerciseCommand {
public:
    TickCommand() : ExerciseCommand("tick", "Mark a prose exercise as done, on your own word") {}

private:
    int run_on(workbook::Study& study, const Exercise& exercise, bool json) override {
        study.tick(exercise);
        if (json) {
            print_json(Json::object({{"exercise", exercise.id}, {"status", "done"}}));
        } else {
            print_lines({{{exercise.id + " is ticked off. It has not been checked or scored."}}});
        }
        return exit_pass;
    }
};

const Registration<TickCommand> tick_command;

}  // namespace
}  // namespace lockstep::cli
