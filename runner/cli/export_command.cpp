#include <fmt/format.h>

#include <algorithm>

#include "authoring/export.hpp"
#include "base/escape.hpp"
#include "classroom/grader.hpp"
#include "cli/command.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

class ExportCommand : public Command {
public:
    ExportCommand()
        : Command("export", "Write an autograder or a template repository, without solutions") {}

    void declare(Parameters& parameters) override {
        parameters.argument("SERVICE", service_, "Where it will run")
            .one_of({"gradescope", "github", "gitlab"})
            .required();
        parameters.argument("EXERCISE", assignment_, "An exercise, or an assignment file (.toml)")
            .required();
        parameters.option("--out", "PATH", out_, "The zip, or the repository's folder");
        parameters.flag("--hints", hints_, "Include the exercises' hints");
    }

    int run(const Context& context) override {
        const Course course = context.course();
        // Making a grader tries the assignment, so that a mistake in it shows here and now.
        const classroom::Grader grader(course, classroom::load_assignment(course, assignment_), {});
        const classroom::Assignment& assignment = grader.assignment();
        const bool is_zip = service_ == "gradescope";
        if (out_.empty()) {
            out_ = std::filesystem::u8path(assignment.id + "-" + service_ + (is_zip ? ".zip" : ""));
        }
        if (is_zip) {
            authoring::write_zip(authoring::gradescope_autograder(course, grader, hints_), out_);
        } else {
            const auto host =
                service_ == "github" ? authoring::GitHost::github : authoring::GitHost::gitlab;
            authoring::write_folder(authoring::template_repository(course, grader, hints_, host),
                                    out_);
            warn_of_hidden_checks(assignment);
        }
        if (context.json) {
            print_json(Json::object({{"service", service_}, {"path", out_.u8string()}}));
        } else {
            write_to(
                Stream::output,
                fmt::format("Wrote {}. {}\n", terminal_safe_line(out_.u8string()),
                            is_zip ? "Upload it as the assignment's autograder, on Ubuntu 22.04."
                                   : "Commit it, and push it as the students' template."));
        }
        return exit_pass;
    }

private:
    static void warn_of_hidden_checks(const classroom::Assignment& assignment) {
        if (std::any_of(assignment.tasks.begin(), assignment.tasks.end(),
                        [](const classroom::Task& task) { return !task.hidden.empty(); })) {
            write_to(Stream::errors,
                     "Hidden checks stay out of the feedback, but a student can read "
                     "them in the repository's .lockstep folder.\n");
        }
    }

    std::string service_;
    std::string assignment_;
    std::filesystem::path out_;
    bool hints_ = false;
};

const Registration<ExportCommand> export_command;

}  // namespace
}  // namespace lockstep::cli
