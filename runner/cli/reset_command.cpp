#include "cli/learner.hpp"
#include "platform/files.hpp"

namespace lockstep::cli {
namespace {

class ResetCommand : public ExerciseCommand {
public:
    ResetCommand() : ExerciseCommand("reset", "Put an exercise's starter back, keeping a backup") {}

    void declare(Parameters& parameters) override {
        ExerciseCommand::declare(parameters);
        parameters.flag("--blank", blank_, "Start from the header and empty functions instead");
    }

private:
    int run_on(workbook::Study& study, const Exercise& exercise, bool json) override {
        const auto backup =
            study.workspace().reset(exercise, blank_ ? Start::blank : Start::starter);
        if (json) {
            print_json(Json::object({{"exercise", exercise.id},
                                     {"backup", backup ? Json(backup->u8string()) : Json()}}));
            return exit_pass;
        }
        print_lines({{{shown_path(study.workspace().file_of(exercise)) +
                       (blank_ ? " is blank." : " is the starter.")}}});
        if (backup) print_lines({{{"Your version is in " + shown_path(*backup)}}});
        return exit_pass;
    }

    bool blank_ = false;
};

const Registration<ResetCommand> reset_command;

}  // namespace
}  // namespace lockstep::cli
