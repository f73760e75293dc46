#include <fmt/core.h>

#include <algorithm>

#include "classroom/class_run.hpp"
#include "cli/class_output.hpp"
#include "platform/installation.hpp"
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
        parameters.option("--shard", "I/N", shard_, "Grade part I of N, for `lockstep merge`");
        parameters.option("-j,--jobs", "N", jobs_, "Students graded at once (default: one a core)");
        parameters.flag("--no-cache", no_cache_, "Grade again what was graded before");
        parameters.flag("--no-sandbox", no_sandbox_, "Run students' code without isolating it");
    }

    int run(const Context& context) override {
        const classroom::RunOptions run_options{classroom::parse_shard(shard_),
                                                jobs_ > 0 ? jobs_ : core_count(), show_progress};
        const Course course = context.course();
        const classroom::Assignment assignment = classroom::load_assignment(course, assignment_);
        output_.load_roster(assignment);
        refuse_output_over_class();
        const intake::ClassList list = intake::list_class(submissions_, output_.folder());
        const CheckOptions options = check_options(course);

        const classroom::ResultStore store(output_.folder());
        const FileLock lock = store.lock();
        const classroom::Grader grader(course, assignment, options);
        output_.publish(classroom::grade_class(grader, list, store, run_options), context);
        return exit_pass;
    }

private:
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
    bool no_cache_ = false;
    bool no_sandbox_ = false;
};

const Registration<GradeCommand> registration;

}  // namespace
}  // namespace lockstep::cli
