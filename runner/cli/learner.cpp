#include "cli/learner.hpp"

namespace lockstep::cli {

void ExerciseCommand::declare(Parameters& parameters) {
    parameters.argument("EXERCISE", exercise_, "By default, the one that you are working on");
}

int ExerciseCommand::run(const Context& context) {
    workbook::Study study = workbook::require_study(context.course());
    return run_on(study, study.choose(exercise_), context.json);
}

}  // namespace lockstep::cli
