// `grade` and `merge`.
#include "classroom/commands.hpp"
#include "cli/shared_options.hpp"

namespace lockstep::cli {
namespace {

void declare_class_output(Parameters& parameters, classroom::ClassOutput& output) {
    parameters
        .option("--out", "DIR", output.folder, "Where the gradebook, the results and the pages go")
        .required();
    parameters.option("--roster", "FILE", output.roster,
                      "Your own exported gradebook, to be filled in as DIR/gradebook.csv");
    parameters.option("--column", "HEADING", output.column, "The roster's column for the marks");
    parameters.option(
        "--adjust", "FILE", output.adjustments,
        "Your own marks, extensions and notes: a CSV of id, exercise, score, due, note");
    declare_encoding(parameters, output.encoding);
}

class GradeCommand : public Command {
public:
    GradeCommand() : Command("grade", "Grade a class: a folder or zip of submissions") {}

    void declare(Parameters& parameters) override {
        parameters
            .argument("EXERCISE", request_.assignment, "An exercise, or an assignment file (.toml)")
            .required();
        parameters
            .argument("PATH", request_.submissions,
                      "A folder for each student, or a Canvas, Moodle, Blackboard or Gradescope "
                      "download; zipped or not")
            .required();
        declare_class_output(parameters, output_);
        parameters.flag("--add", request_.add,
                        "Add these students to the class in --out, or replace them");
        parameters.option("--shard", "I/N", request_.shard,
                          "Grade part I of N, for `lockstep merge`");
        parameters.option("-j,--jobs", "N", request_.jobs,
                          "Students graded at once (default: one a core)");
        parameters.flag("--no-cache", request_.no_cache, "Grade again what was graded before");
        parameters.flag("--no-sandbox", request_.no_sandbox,
                        "Run students' code without isolating it");
    }

    int run(const Context& context) override {
        output_.json = context.json;
        return classroom::grade_and_publish(context.course(), request_, output_) ? exit_pass
                                                                                 : exit_error;
    }

private:
    classroom::GradeRequest request_;
    classroom::ClassOutput output_;
};

class MergeCommand : public Command {
public:
    MergeCommand() : Command("merge", "Join the shards of a class into the results of one run") {}

    void declare(Parameters& parameters) override {
        parameters.argument("SHARD", shards_, "The --out folder of each `grade --shard`")
            .required();
        declare_class_output(parameters, output_);
    }

    int run(const Context& context) override {
        output_.json = context.json;
        return classroom::merge_and_publish(shards_, output_) ? exit_pass : exit_error;
    }

private:
    std::vector<fs::path> shards_;
    classroom::ClassOutput output_;
};

const Registration<GradeCommand> grade_command;
const Registration<MergeCommand> merge_command;

}  // namespace
}  // namespace lockstep::cli
