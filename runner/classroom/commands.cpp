#include "classroom/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/lists.hpp"
#include "classroom/class_run.hpp"
#include "classroom/merge.hpp"
#include "classroom/own_files.hpp"
#include "classroom/results/class_folder.hpp"
#include "platform/installation.hpp"
#include "platform/interruption.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"

namespace lockstep::classroom {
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

const std::string& encoding_for(const ClassOutput& output, const Assignment& assignment) {
    return output.encoding.empty() ? assignment.encoding : output.encoding;
}

/// Call it before the slow work, so that a bad roster stops it.
std::optional<RosterRequest> given_roster(const ClassOutput& output, const Assignment& assignment) {
    if (output.roster.empty()) {
        if (output.column.empty()) return std::nullopt;
        throw Error("--column names a column of the roster, so it needs --roster");
    }
    for (const char* name : {"gradebook.csv", "scores.csv"}) {
        if (is_same_file(output.roster, output.folder / name)) {
            throw Error("the results would overwrite the roster; move it, or choose another --out");
        }
    }
    const Roster roster = load_roster(output.roster, encoding_for(output, assignment));
    fill_roster(roster, output.column, assignment, {});  // to meet any doubt now
    return RosterRequest{roster, output.column};
}

/// The assignment has its weights.
AdjustmentFile given_adjustments(const ClassOutput& output, const Assignment& assignment) {
    if (output.adjustments.empty()) return {};
    const std::string bytes = read_file(output.adjustments);
    try {
        return parse_adjustments(bytes, assignment, encoding_for(output, assignment));
    } catch (const Error& error) {
        throw Error("cannot use " + output.adjustments.u8string() +
                    " for --adjust: " + error.what());
    }
}

CheckOptions check_options(const Course& course, const GradeRequest& request,
                           const ClassOutput& output) {
    CheckOptions options;
    options.jobs = 1;
    options.supervision.cancel = &catch_interruption();
    options.encoding = output.encoding;
    options.use_cache = !request.no_cache;
    if (request.no_sandbox) {
        tell(
            "No sandbox: students' code can read and change your files. "
            "The caps on time, memory and output still apply.");
        return options;
    }
    try {
        options.supervision.wrap = sandbox_wrapper(
            {course.root(), installation().root, request.submissions, output.folder});
    } catch (const Error& error) {
        throw Error(
            fmt::format("students' code cannot be isolated here: {}. To grade without "
                        "isolation, add --no-sandbox",
                        error.what()));
    }
    return options;
}

/// Has `store_class` fill the records, with other runs kept out, and then writes the reports.
bool publish(const ClassOutput& output, const std::optional<RosterRequest>& roster,
             const std::function<ClassRun(const ResultStore&)>& store_class) {
    const ResultStore store(output.folder);
    const FileLock lock = store.lock();
    const Marks before = published_marks(store);
    // In results that have no ledger yet, scores.csv is judged once they have.
    const OwnFiles files(output.folder);
    if (roster && (files.has_ledger() || !store.load_run()))
        files.require_replaceable({"scores.csv"});
    const ClassSummary summary = write_class_folder(store, store_class(store), roster);
    if (output.json) {
        print_json(summary_json(summary, before));
    } else {
        write_to(Stream::output, summary_text(summary, before, output.folder));
    }
    for (const StudentResult& result : summary.results) {
        const TaskResult* failed = find_by(result.tasks, &TaskResult::machine_failed, true);
        if (failed == nullptr || mark_of(summary.run.assignment, result)) continue;
        tell("lockstep: some students have no mark because the machine failed (" +
             failed->report.error + "). Put that right, and grade them again.");
        return false;
    }
    return true;
}

}  // namespace

bool grade_and_publish(const Course& course, const GradeRequest& request,
                       const ClassOutput& output) {
    RunOptions options{parse_shard(request.shard), request.jobs > 0 ? request.jobs : core_count(),
                       show_progress};
    if (request.add && options.shard.count > 1)
        throw Error("--add takes all the students that it is given, so it cannot go with --shard");
    const Assignment assignment = load_assignment(course, request.assignment);
    std::optional<RosterRequest> roster = given_roster(output, assignment);
    if (request.add && !roster) roster = ResultStore(output.folder).load_roster();
    if (is_same_file(request.submissions, output.folder)) {
        throw Error(
            "--out is the folder of submissions, where its files would pass for "
            "students; choose another");
    }
    const intake::ClassList list =
        intake::list_class(request.submissions, output.folder, encoding_for(output, assignment));
    try {
        const Grader grader(course, assignment, check_options(course, request, output));
        options.adjustments = given_adjustments(output, grader.assignment());
        return publish(output, roster, [&](const ResultStore& store) {
            return (request.add ? add_to_class : grade_class)(grader, list, store, options);
        });
    } catch (const Cancelled&) {
        throw Error(
            "interrupted. To resume, run the same command again: it grades only the "
            "students who are left" +
            std::string(request.no_cache ? ", if you leave out --no-cache" : ""));
    }
}

bool merge_and_publish(const std::vector<fs::path>& shard_folders, const ClassOutput& output) {
    const std::vector<ResultStore> shards(shard_folders.begin(), shard_folders.end());
    std::optional<RosterRequest> roster;
    AdjustmentFile adjustments;
    if (const auto first = shards.front().load_run()) {
        roster = given_roster(output, first->assignment);
        adjustments = given_adjustments(output, first->assignment);
    }
    return publish(output, roster, [&](const ResultStore& store) {
        return merge_shards(shards, store, adjustments);
    });
}

}  // namespace lockstep::classroom
