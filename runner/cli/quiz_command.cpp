#include "cli/learner.hpp"
#include "platform/terminal.hpp"
#include "workbook/study/quiz.hpp"

namespace lockstep::cli {
namespace {

constexpr std::size_t questions_across_modules = 10;

void remember(workbook::Study& study, const std::string& key, bool right) {
    try {
        study.update([key, right](Progress& progress) {
            (right ? progress.missed_questions : progress.known_questions).erase(key);
            (right ? progress.known_questions : progress.missed_questions).insert(key);
        });
    } catch (const Error& failure) {
        tell(std::string("warning: this answer is not saved: ") + failure.what());
    }
}

class QuizCommand : public Command {
public:
    QuizCommand() : Command("quiz", "Answer interview questions, the missed ones first") {}

    void declare(Parameters& parameters) override {
        parameters.argument("MODULE", module_, "By default, ten questions from the whole course");
        parameters.option("--count", "N", count_, "Ask at most this many");
    }

    int run(const Context& context) override {
        const Course course = context.course();
        std::optional<workbook::Study> study = workbook::find_study(context.course());
        auto items = workbook::plan_quiz(
            module_.empty() ? course.modules() : std::vector{course.module(module_)},
            study ? study->progress() : Progress{});
        if (items.empty()) throw Error("there are no questions to ask");
        const std::size_t usual = module_.empty() ? questions_across_modules : items.size();
        items.resize(std::min(items.size(), count_.value_or(usual)));

        workbook::QuizConsole console;
        console.width = terminal_width();
        console.ask = ask;
        console.show = [&](const std::vector<Line>& lines) {
            context.json ? write_to(Stream::errors, plain(lines)) : print_lines(lines);
        };
        console.record = [&](const workbook::QuizItem& item, bool right) {
            if (study) remember(*study, item.key, right);
        };
        const workbook::QuizScore score = run_quiz(items, console);
        console.show({{}, {{summary(score, study.has_value())}}});
        if (context.json)
            print_json(Json::object({{"answered", score.answered}, {"right", score.right}}));
        return exit_pass;
    }

private:
    static std::string summary(const workbook::QuizScore& score, bool remembered) {
        std::string tally = std::to_string(score.right) + " of " + std::to_string(score.answered) +
                            " right at the first try.";
        if (score.right == score.answered) return tally;
        return tally + (remembered ? " The others will come first next time."
                                   : " In a workspace, the others would come first next time.");
    }

    std::string module_;
    std::optional<std::size_t> count_;
};

const Registration<QuizCommand> registration;

}  // namespace
}  // namespace lockstep::cli
