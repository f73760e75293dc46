#include "base/text.hpp"
#include "cli/learner.hpp"
#include "platform/terminal.hpp"
#include "workbook/screen/pager.hpp"
#include "workbook/study/texts.hpp"

namespace lockstep::cli {
namespace {

class SolutionCommand : public ExerciseCommand {
public:
    SolutionCommand()
        : ExerciseCommand("solution", "Show an exercise's solution as a diff against your file") {}

    void declare(Parameters& parameters) override {
        ExerciseCommand::declare(parameters);
        parameters.flag("-y,--yes", confirmed_, "Do not ask, even if you have not passed it");
    }

private:
    int run_on(workbook::Study& study, const Exercise& exercise, bool json) override {
        const auto document = [&](int width) {
            return workbook::lay_out_solution(study, exercise, width);
        };
        // Before the question, so that a missing solution is reported instead of offered.
        const std::string text = plain(document(terminal_width()));
        const bool shown = confirmed_ || study.has_earned_solution(exercise) || confirms(exercise);
        if (json) {
            print_json(
                Json::object({{"exercise", exercise.id}, {"text", shown ? Json(text) : Json()}}));
        } else if (shown) {
            workbook::page_or_print(document);
        }
        return exit_pass;
    }

    static bool confirms(const Exercise& exercise) {
        const auto reply =
            ask("You have not finished " + exercise.id + ". Show the solution? [y/N] ");
        if (!reply) throw Error("there was no answer; pass --yes to see the solution anyway");
        const std::string word = to_lower(trim(*reply));
        return word == "y" || word == "yes";
    }

    bool confirmed_ = false;
};

const Registration<SolutionCommand> solution_command;

}  // namespace
}  // namespace lockstep::cli
