#include "cli/class_output.hpp"

#include "base/error.hpp"
#include "cli/encoding_option.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {

void ClassOutput::declare(Parameters& parameters) {
    parameters.option("--out", "DIR", folder_, "Where the gradebook, the results and the pages go")
        .required();
    parameters.option("--roster", "FILE", roster_file_,
                      "Your own exported gradebook, to be filled in as DIR/gradebook.csv");
    parameters.option("--column", "HEADING", column_, "The roster's column for the marks");
    declare_encoding(parameters, encoding_);
}

void ClassOutput::load_roster(const classroom::Assignment& assignment) {
    if (roster_file_.empty()) {
        if (!column_.empty()) {
            throw Error("--column names a column of the roster, so it needs --roster");
        }
        return;
    }
    for (const char* output : {"gradebook.csv", "scores.csv"}) {
        std::error_code ignored;
        if (std::filesystem::equivalent(roster_file_, folder_ / output, ignored)) {
            throw Error("the results would overwrite the roster; move it, or choose another --out");
        }
    }
    roster_ = {
        classroom::load_roster(roster_file_, encoding_.empty() ? assignment.encoding : encoding_),
        column_};
    classroom::find_mark_column(roster_->roster, assignment, column_);
}

void ClassOutput::publish(const classroom::ClassRun& run, const Context& context) const {
    const auto summary =
        classroom::write_class_folder(classroom::ResultStore(folder_), run, roster_);
    if (context.json) {
        print_json(classroom::summary_json(summary));
    } else {
        write_to(Stream::output, classroom::summary_text(summary, folder_));
    }
}

}  // namespace lockstep::cli
