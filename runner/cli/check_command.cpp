#include "base/escape.hpp"
#include "classroom/assignment.hpp"
#include "classroom/assignment_check.hpp"
#include "cli/shared_options.hpp"
#include "workbook/study/learner_check.hpp"
#include "workbook/study/lesson_links.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

class CheckCommand : public Command {
public:
    CheckCommand() : Command("check", "Grade a submission over thousands of schedules") {}

    void declare(Parameters& parameters) override {
        parameters.argument("EXERCISE", exercise_, "The exercise, or an assignment file (.toml)");
        parameters.option("--submission", "PATH", submission_,
                          "A file, or a folder or zip that holds it");
        parameters.option("--only", "CHECK", options_.only_check,
                          "Run just the check of this name");
        parameters.option("--replay", "TOKEN", options_.replay, "Repeat one schedule");
        parameters.flag("--debug", options_.debug, "Replay under gdb, stopped at the failing step");
        parameters.option("-j,--jobs", "N", options_.jobs, "Checks at once (default: one a core)");
        parameters.flag("--no-cache", no_cache_, "Check again, even if nothing has changed");
        declare_encoding(parameters, options_.encoding);
        declare_report_options(parameters, output_);
        parameters.flag("--real", real_, "If it passes, also run it on Windows or Wine");
        parameters.option("--format", "FORMAT", format_, "Report for a CI service")
            .one_of(classroom::ci_formats());
        parameters.option("--out", "FILE", out_,
                          "With --format: write to FILE, and print the usual report");
    }

    int run(const Context& context) override {
        options_.use_cache = !no_cache_;
        output_.json = context.json;
        if (!output_.html.empty()) output_.find_lesson = workbook::lesson_finder(context.course());
        if (!format_.empty() || !out_.empty() || classroom::is_assignment_file(exercise_)) {
            options_.debug = false;
            return exit_status(classroom::check_assignment(
                context.course(), {exercise_, submission_.empty() ? "." : submission_, options_,
                                   format_, out_, context.json}));
        }
        return exit_status(workbook::check_for_learner(
            context.course(),
            {exercise_, submission_, options_, real_, output_, repeat_flags(context)}));
    }

private:
    std::string repeat_flags(const Context& context) const {
        std::string flags;
        if (!context.course_folder.empty()) {
            flags += " --course " + shell_quote(context.course_folder.u8string());
        }
        if (!submission_.empty()) flags += " --submission " + shell_quote(submission_.u8string());
        return flags + encoding_flag(options_.encoding);
    }

    std::string exercise_;
    fs::path submission_;
    CheckOptions options_;
    bool no_cache_ = false;
    bool real_ = false;
    ReportOutput output_;
    std::string format_;
    fs::path out_;
};

const Registration<CheckCommand> check_command;

}  // namespace
}  // namespace lockstep::cli
