#include "cli/class_output.hpp"

#include "base/error.hpp"
#include "classroom/own_files.hpp"
#include "cli/encoding_option.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {

void ClassOutput::declare(Parameters& parameters) {
    parameters.option("--out", "DIR", folder_, "Where the gradebook, the results and the pages go")
        .required();
    parameters.option("--roster", "FILE", roster_file_,
                      "Your own exported gradebook, to be filled in as DIR/gradebook.csv");
    parameters.option("--column", "HEADING", column_, "The roster's column for the marks");
    parameters.option(
        "--adjust", "FILE", adjustments_file_,
        "Your own marks, extensions and notes: a CSV of id, exercise, score, due, note");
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
    classroom::fill_roster(roster_->roster, column_, assignment, {});  // to meet any doubt now
}

void ClassOutput::recall_roster() {
    if (!roster_) roster_ = classroom::ResultStore(folder_).load_roster();
}

classroom::AdjustmentFile ClassOutput::load_adjustments(
    const classroom::Assignment& assignment) const {
    if (adjustments_file_.empty()) return {};
    const std::string bytes = read_file(adjustments_file_);
    try {
        return classroom::parse_adjustments(bytes, assignment,
                                            encoding_.empty() ? assignment.encoding : encoding_);
    } catch (const Error& error) {
        throw Error("cannot use " + adjustments_file_.u8string() +
                    " for --adjust: " + error.what());
    }
}

int ClassOutput::publish(const ClassStorer& store_class, const Context& context) const {
    const classroom::ResultStore store(folder_);
    const FileLock lock = store.lock();
    const classroom::Marks before = classroom::published_marks(store);
    // In results that have no ledger yet, scores.csv is judged once they have.
    const classroom::OwnFiles files(folder_);
    if (roster_ && (files.has_ledger() || !store.load_run()))
        files.require_replaceable({"scores.csv"});

    const auto summary = classroom::write_class_folder(store, store_class(store), roster_);
    if (context.json) {
        print_json(classroom::summary_json(summary, before));
    } else {
        write_to(Stream::output, classroom::summary_text(summary, before, folder_));
    }
    for (const classroom::StudentResult& result : summary.results) {
        for (const classroom::TaskResult& task : result.tasks) {
            if (!task.machine_failed || classroom::mark_of(summary.run.assignment, result))
                continue;
            tell("lockstep: some students have no mark because the machine failed (" +
                 task.report.error + "). Put that right, and grade them again.");
            return exit_error;
        }
    }
    return exit_pass;
}

}  // namespace lockstep::cli
