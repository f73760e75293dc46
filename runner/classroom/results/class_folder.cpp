#include "classroom/results/class_folder.hpp"

#include <fmt/core.h>

#include <fstream>
#include <utility>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "classroom/ci/junit.hpp"
#include "classroom/results/class_page.hpp"
#include "classroom/results/feedback_page.hpp"
#include "classroom/results/results_json.hpp"

namespace lockstep::classroom {
namespace {

namespace fs = std::filesystem;

/// A file too large to hold in memory, which appears whole or not at all.
class StreamedFile {
public:
    explicit StreamedFile(fs::path path)
        : path_(std::move(path)),
          partial_(fs::path(path_).concat(".partial")),
          stream_(partial_, std::ios::binary) {}

    void write(std::string_view text) { stream_ << text; }

    void commit() {
        stream_.close();
        if (!stream_) {
            throw Error("cannot write " + partial_.u8string());
        }
        fs::rename(partial_, path_);
    }

private:
    fs::path path_;
    fs::path partial_;
    std::ofstream stream_;
};

/// All of results.json but its students.
Json header_json(const ClassSummary& summary) {
    const ClassRun& run = summary.run;
    Json review = Json::array();
    for (const StudentResult& result : summary.results) {
        if (const std::string reason = review_reason(run.assignment, result); !reason.empty()) {
            review.push_back(Json::object({{"id", result.student.id}, {"reason", reason}}));
        }
    }
    Json json = Json::object({{"format", 1},
                              {"assignment", run.assignment.id},
                              {"title", run.assignment.title},
                              {"max_score", mark_json(run.assignment.max_score())},
                              {"shard", fmt::format("{}/{}", run.shard.index, run.shard.count)},
                              {"review", review},
                              {"ignored", run.ignored}});
    if (summary.roster) {
        json["roster"] = Json::object({{"column", summary.roster->column},
                                       {"scaled_to", mark_json(summary.roster->scaled_to)},
                                       {"missing", summary.roster->missing},
                                       {"unmatched", summary.roster->unmatched}});
    }
    return json;
}

/// A heading and the first few items; the class page has them all.
std::string short_list(std::string_view heading, const std::vector<std::string>& items) {
    constexpr std::size_t most_shown = 10;
    std::string text = items.empty() ? "" : fmt::format("\n{} ({}):\n", heading, items.size());
    for (std::size_t at = 0; at < std::min(items.size(), most_shown); ++at) {
        text += "  " + terminal_safe_line(items[at]) + "\n";
    }
    if (items.size() > most_shown) {
        text += fmt::format("  and {} more, on the class page\n", items.size() - most_shown);
    }
    return text;
}

std::string roster_text(const FilledRoster& roster, double max_score) {
    return fmt::format("\nEntered {} of the marks in the roster's {}column \"{}\"{}.{}\n",
                       roster.filled, roster.column_is_new ? "new " : "",
                       terminal_safe_line(roster.column),
                       roster.scaled_to ? ", scaled to " + format_mark(*roster.scaled_to)
                                        : ", out of " + format_mark(max_score),
                       roster.column_is_new ? " To use one of its own, give --column." : "") +
           short_list("Submitted, but not matched in the roster", roster.unmatched) +
           short_list("In the roster, with no submission", roster.missing);
}

}  // namespace

ClassSummary write_class_folder(const ResultStore& store, const ClassRun& run,
                                const std::optional<RosterRequest>& roster) {
    const fs::path& folder = store.folder();
    ClassSummary summary{run, {}, std::nullopt};
    StreamedFile results(folder / "results.json");
    StreamedFile junit(folder / "junit.xml");
    results.write("{\"students\": [");
    junit.write(junit_start);
    for (const Member& member : run.members) {
        StudentResult result = store.load(member);
        results.write(summary.results.empty() ? "\n" : ",\n");
        results.write(json_text(student_json(run.assignment, result)));
        junit.write(junit_suites(run.assignment, result, JunitDetail::brief));
        write_file(folder / fs::u8path(ResultStore::feedback_page(member)),
                   feedback_page(run.assignment, result));
        summary.results.push_back(abridged(std::move(result)));
    }

    const std::string plain = format_csv(plain_gradebook(run.assignment, summary.results));
    if (roster) {
        summary.roster =
            fill_roster(roster->roster, roster->column, run.assignment, summary.results);
        write_file_atomically(folder / "scores.csv", plain);
    }
    write_file_atomically(folder / "gradebook.csv",
                          summary.roster ? format_csv(summary.roster->table) : plain);
    write_file_atomically(folder / "class.html", class_page(summary));
    junit.write(junit_end);
    junit.commit();
    results.write("\n]," + json_text(header_json(summary), 2).substr(1) + "\n");
    results.commit();
    return summary;
}

std::string summary_text(const ClassSummary& summary, const fs::path& folder) {
    std::vector<std::string> review;
    for (const StudentResult& result : summary.results) {
        const std::string reason = review_reason(summary.run.assignment, result);
        if (!reason.empty()) {
            review.push_back(result.student.id + ": " + reason);
        }
    }
    const auto path_of = [&](const char* name) {
        return terminal_safe_line((folder / name).u8string());
    };
    return fmt::format("Graded {} on {}: {} pass, {} fail, {} inconclusive, {} error.\n",
                       summary.results.size(), terminal_safe_line(summary.run.assignment.id),
                       summary.count(Verdict::pass), summary.count(Verdict::fail),
                       summary.count(Verdict::inconclusive), summary.count(Verdict::error)) +
           short_list("Need review, and have no mark", review) +
           short_list("Files that belong to no student", summary.run.ignored) +
           (summary.roster ? roster_text(*summary.roster, summary.run.assignment.max_score())
                           : "") +
           fmt::format("\nGradebook:  {}\nClass page: {}\nFeedback:   {}\n",
                       path_of("gradebook.csv"), path_of("class.html"), path_of("feedback"));
}

Json summary_json(const ClassSummary& summary) {
    const Assignment& assignment = summary.run.assignment;
    Json students = Json::array();
    for (const StudentResult& result : summary.results) {
        students.push_back(Json::object({{"id", result.student.id},
                                         {"verdict", to_string(verdict_of(result))},
                                         {"score", mark_json(mark_of(assignment, result))},
                                         {"max_score", mark_json(assignment.max_score())}}));
    }
    Json json = header_json(summary);
    json["students"] = std::move(students);
    return json;
}

}  // namespace lockstep::classroom
