#include "classroom/results/class_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <utility>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/lists.hpp"
#include "classroom/ci/junit.hpp"
#include "classroom/own_files.hpp"
#include "classroom/results/class_page.hpp"
#include "classroom/results/feedback_page.hpp"
#include "classroom/results/judgement.hpp"
#include "classroom/results/results_json.hpp"

namespace lockstep::classroom {
namespace {

/// A report too large to hold in memory.
class StreamedFile {
public:
    StreamedFile(OwnFiles& files, std::string name) : files_(files), name_(std::move(name)) {
        make_folder(files_.draft_of(name_).parent_path());
        stream_.open(files_.draft_of(name_), std::ios::binary);
    }

    void write(std::string_view text) { stream_ << text; }

    void commit() {
        stream_.close();
        if (!stream_) throw Error("cannot write " + files_.draft_of(name_).u8string());
        files_.publish(name_);
    }

private:
    OwnFiles& files_;
    std::string name_;
    std::ofstream stream_;
};

Marks marks_in(const ClassSummary& summary) {
    Marks marks;
    for (const StudentResult& result : summary.results) {
        marks[result.student.id] = mark_of(summary.run.assignment, result);
    }
    return marks;
}

struct Change {
    std::string id;
    std::optional<double> before;
    std::optional<double> after;
    std::string text;
};

std::vector<Change> changes_since(const Marks& before, const ClassSummary& summary) {
    if (before.empty()) return {};
    const Marks after = marks_in(summary);
    const auto words = [](std::optional<double> mark) {
        return mark ? format_mark(*mark) : "no mark";
    };
    std::vector<Change> changes;
    for (const auto& [id, mark] : after) {
        const auto old = before.find(id);
        if (old == before.end()) {
            changes.push_back(
                {id, std::nullopt, mark, fmt::format("{}: new, {}", id, words(mark))});
        } else if (old->second != mark) {
            changes.push_back({id, old->second, mark,
                               fmt::format("{}: {} -> {}", id, words(old->second), words(mark))});
        }
    }
    for (const auto& [id, mark] : before) {
        if (after.count(id) != 0) continue;
        changes.push_back(
            {id, mark, std::nullopt,
             fmt::format("{}: {} -> not in the class; kept in records/earlier", id, words(mark))});
    }
    return changes;
}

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
                              {"ignored", run.ignored},
                              {"warnings", summary.warnings}});
    if (summary.roster) {
        json["roster"] = Json::object({{"column", summary.roster->column},
                                       {"scaled_to", mark_json(summary.roster->scaled_to)},
                                       {"missing", summary.roster->missing},
                                       {"unmatched", summary.roster->unmatched},
                                       {"adjusted", summary.row_adjustments}});
    }
    return json;
}

/// A heading and the first few items; the class page has them all.
std::string short_list(std::string_view heading, const std::vector<std::string>& items,
                       std::size_t most_shown = 10) {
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
    ClassSummary summary = judge_class(store, run, roster);
    OwnFiles files(store.folder());
    StreamedFile results(files, "results.json");
    StreamedFile junit(files, "junit.xml");
    results.write("{\"students\": [");
    junit.write(junit_start);
    for (std::size_t student = 0; student < run.members.size(); ++student) {
        const StudentResult result = load_judged(store, summary, student);
        results.write(student == 0 ? "\n" : ",\n");
        results.write(json_text(student_json(run.assignment, result)));
        junit.write(junit_suites(run.assignment, result, JunitDetail::brief));
        files.write(ResultStore::feedback_page(run.members[student]),
                    feedback_page(run.assignment, result));
    }

    const std::string plain = format_csv(plain_gradebook(run.assignment, summary.results));
    if (summary.roster) {
        files.write("scores.csv", plain);
    } else {
        files.remove("scores.csv");  // which would be out of date
    }
    files.write("gradebook.csv", summary.roster ? format_csv(summary.roster->table) : plain);
    files.write("class.html", class_page(summary));
    junit.write(junit_end);
    junit.commit();
    results.write("\n]," + json_text(header_json(summary), 2).substr(1) + "\n");
    results.commit();
    files.compact();
    store.save_roster(roster);
    store.save_marks(marks_in(summary));
    return summary;
}

Marks published_marks(const ResultStore& store) {
    if (std::optional<Marks> marks = store.load_marks()) return std::move(*marks);
    const std::optional<ClassRun> run = store.load_run();
    try {
        return run && run->finished ? marks_in(judge_class(store, *run, std::nullopt)) : Marks();
    } catch (const Error&) {
        return {};  // Grading again mends a damaged record.
    }
}

std::string summary_text(const ClassSummary& summary, const Marks& before, const fs::path& folder) {
    const Assignment& assignment = summary.run.assignment;
    std::vector<std::string> review;
    std::vector<std::string> flagged;
    std::vector<std::string> adjusted = summary.row_adjustments;
    for (const StudentResult& result : summary.results) {
        const auto add = [&](std::vector<std::string>& list,
                             const std::vector<std::string>& parts) {
            if (parts.empty() || parts.front().empty()) return;
            list.push_back(fmt::format("{}: {}", result.student.id, fmt::join(parts, "; ")));
        };
        add(review, {review_reason(assignment, result)});
        add(flagged, flags_of(result));
        add(adjusted, describe_adjustments(assignment, result));
    }
    const std::vector<std::string> changed = mapped(changes_since(before, summary), &Change::text);
    const auto path_of = [&](const char* name) {
        return terminal_safe_line((folder / name).u8string());
    };
    return fmt::format("Graded {} on {}: {} pass, {} fail, {} inconclusive, {} error.\n",
                       summary.results.size(), terminal_safe_line(summary.run.assignment.id),
                       summary.count(Verdict::pass), summary.count(Verdict::fail),
                       summary.count(Verdict::inconclusive), summary.count(Verdict::error)) +
           short_list("Marks that changed", changed, changed.size()) +
           short_list("Adjusted", adjusted) + short_list("Need review, and have no mark", review) +
           short_list("Flagged, at no cost to the mark", flagged) +
           short_list("Warnings", summary.warnings) +
           short_list("Files that belong to no student", summary.run.ignored) +
           (summary.roster ? roster_text(*summary.roster, summary.run.assignment.max_score())
                           : "") +
           fmt::format("\nGradebook:  {}\nClass page: {}\nFeedback:   {}\n",
                       path_of("gradebook.csv"), path_of("class.html"), path_of("feedback"));
}

Json summary_json(const ClassSummary& summary, const Marks& before) {
    const Assignment& assignment = summary.run.assignment;
    Json students = Json::array();
    for (const StudentResult& result : summary.results) {
        students.push_back(Json::object({{"id", result.student.id},
                                         {"verdict", to_string(verdict_of(result))},
                                         {"score", mark_json(mark_of(assignment, result))},
                                         {"max_score", mark_json(assignment.max_score())},
                                         {"flags", flags_of(result)}}));
    }
    Json json = header_json(summary);
    json["students"] = std::move(students);
    json["changed"] = Json::array();
    for (const Change& change : changes_since(before, summary)) {
        json["changed"].push_back({{"id", change.id},
                                   {"before", mark_json(change.before)},
                                   {"after", mark_json(change.after)}});
    }
    return json;
}

}  // namespace lockstep::classroom
