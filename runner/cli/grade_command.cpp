#include <fmt/format.h>

#include <algorithm>

#include "classroom/class_run.hpp"
#include "cli/class_output.hpp"
#include "platform/installation.hpp"
#include "platform/interruption.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

/// A bar on a terminal; in a log, a line for each tenth of the class.
void show_progress(std::size_t done, std::size_t total) {
    if (total == 0) {
        return;
    }
    if (is_terminal(Stream::errors)) {
        const std::size_t width = std::clamp(terminal_width() - 26, 5, 40);
        const std::size_t filled = width * done / total;
        write_to(Stream::errors, fmt::format("\rGrading [{}{}] {}/{}{}", std::string(filled, '#'),
                                             std::string(width - filled, '-'), done, total,
                                             done == total ? "\n" : ""));
    } else if (done > 0 && 10 * done / total != 10 * (done - 1) / total) {
        write_to(Stream::errors, fmt::format("Graded {} of {}\n", done, total));
    }
}

class GradeCommand : public Command {
public:
    GradeCommand() : Command("grade", "Grade a class: a folder or zip of submissions") {}

    void declare(Parameters& parameters) override {
        parameters.argument("EXERCISE", assignment_, "An exercise, or an assignment file (.toml)")
            .required();
        parameters
            .argument("PATH", submissions_,
                      "A folder for each student, or a Canvas, Moodle, Blackboard or Gradescope "
                      "download; zipped or not")
            .required();
        output_.declare(parameters);
        parameters.flag("--add", add_, "Add these students to the class in --out, or replace them");
        parameters.option("--shard", "I/N", shard_, "Grade part I of N, for `lockstep merge`");
        parameters.option("-j,--jobs", "N", jobs_, "Students graded at once (default: one a core)");
        parameters.flag("--no-cache", no_cache_, "Grade again what was graded before");
        parameters.flag("--no-sandbox", no_sandbox_, "Run students' code without isolating it");
    }

    int run(const Context& context) override {
        try {
            return grade(context);
        } catch (const Cancelled&) {
            throw Error(
                "interrupted. To resume, run the same command again: it grades only the "
                "students who are left" +
                std::string(no_cache_ ? ", if you leave out --no-cache" : ""));
        }
    }

private:
    int grade(const Context& context) {
        classroom::RunOptions run_options{classroom::parse_shard(shard_),
                                          jobs_ > 0 ? jobs_ : core_count(), show_progress};
        if (add_ && run_options.shard.count > 1)
            throw Error(
                "--add takes all the students that it is given, so it cannot go with --shard");
        const Course course = context.course();
        const classroom::Assignment assignment = classroom::load_assignment(course, assignment_);
        output_.load_roster(assignment);
        if (add_) output_.recall_roster();
        refuse_output_over_class();
        const intake::ClassList list = intake::list_class(
            submissions_, output_.folder(),
            output_.encoding().empty() ? assignment.encoding : output_.encoding());
        const classroom::Grader grader(course, assignment, check_options(course));
        run_options.adjustments = output_.load_adjustments(grader.assignment());
        const auto grade_students = add_ ? classroom::add_to_class : classroom::grade_class;
        return output_.publish(
            [&](const classroom::ResultStore& store) {
                return grade_students(grader, list, store, run_options);
            },
            context);
    }

    void refuse_output_over_class() const {
        std::error_code ignored;
        if (std::filesystem::equivalent(submissions_, output_.folder(), ignored)) {
            throw Error(
                "--out is the folder of submissions, where its files would pass for "
                "students; choose another");
        }
    }

    [[nodiscard]] CheckOptions check_options(const Course& course) const {
        CheckOptions options;
        options.jobs = 1;
        options.supervision.cancel = &catch_interruption();
        options.encoding = output_.encoding();
        options.use_cache = !no_cache_;
        if (no_sandbox_) {
            write_to(Stream::errors,
                     "No sandbox: students' code can read and change your files. "
                     "The caps on time, memory and output still apply.\n");
            return options;
        }
        try {
            options.supervision.wrap = classroom::sandbox_wrapper(
                {course.root(), installation().root, submissions_, output_.folder()});
        } catch (const Error& error) {
            throw Error(
                fmt::format("students' code cannot be isolated here: {}. To grade without "
                            "isolation, add --no-sandbox",
                            error.what()));
        }
        return options;
    }

    std::string assignment_;
    std::filesystem::path submissions_;
    ClassOutput output_;
    std::string shard_ = "1/1";
    int jobs_ = 0;
    bool add_ = false;
    bool no_cache_ = false;
    bool no_sandbox_ = false;
};

const Registration<GradeCommand> grade_command;

}  // namespace
}  // namespace lockstep::cli
