#include "classroom/results/judgement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "classroom/term/likeness.hpp"
#include "classroom/term/moment.hpp"
#include "findings/folding.hpp"

namespace lockstep::classroom {
namespace {

/// Finds whom each adjustment means: a student of the download, or else a row of the roster.
class Addressees {
public:
    Addressees(ClassSummary& summary, const std::optional<RosterRequest>& roster)
        : summary_(summary), roster_(roster ? &roster->roster : nullptr) {
        if (roster_ != nullptr && !summary.run.adjustments.empty()) {
            rows_ = match_students_and_teams(*roster_,
                                             mapped(summary.results, &StudentResult::student));
        }
    }

    /// Returns the marks that are for a row alone: one member of a team, or somebody with no work.
    std::map<std::size_t, double> deliver() {
        std::map<std::size_t, double> row_marks;
        for (const Adjustment& adjustment : summary_.run.adjustments) {
            std::vector<std::size_t> found = students_called(adjustment.id);
            const std::optional<std::size_t> row =
                found.empty() ? row_called(adjustment.id) : std::nullopt;
            for (std::size_t at = 0; row && at < rows_.size(); ++at) {
                if (rows_[at] == std::vector{*row}) found.push_back(at);
            }
            if (found.size() == 1) {
                summary_.results[found.front()].adjustments.push_back(adjustment);
            } else if (row && adjustment.score && adjustment.exercise.empty()) {
                row_marks[*row] = *adjustment.score;
                summary_.row_adjustments.push_back(describe(adjustment));
            } else if (summary_.run.shard.count == 1) {
                summary_.warnings.push_back(
                    fmt::format("an adjustment is not applied, because {} has its id: {}",
                                found.empty() ? "no submission" : "more than one submission",
                                describe(adjustment)));
            }
        }
        return row_marks;
    }

private:
    [[nodiscard]] std::vector<std::size_t> students_called(const std::string& id) const {
        const std::string key = plain_key(id);
        std::vector<std::size_t> found;
        for (std::size_t at = 0; at < summary_.results.size(); ++at) {
            const intake::Student& student = summary_.results[at].student;
            if (student.id == id) return {at};
            std::vector<std::string> names = student.keys;
            names.insert(names.end(), {student.id, student.name});
            if (is_one_of(key, mapped(names, plain_key))) found.push_back(at);
        }
        return found;
    }

    [[nodiscard]] std::optional<std::size_t> row_called(const std::string& id) const {
        if (roster_ == nullptr) return std::nullopt;
        return match_students(*roster_, {{id, "", {id}, "", false}}).front();
    }

    ClassSummary& summary_;
    const Roster* roster_;
    std::vector<std::vector<std::size_t>> rows_;
};

/// An extension for the one exercise comes before one for them all.
std::string due_for(const Assignment& assignment, const StudentResult& result, const Task& task) {
    std::string due = assignment.due;
    for (const std::string& exercise : {std::string(), task.exercise}) {
        for (const Adjustment& adjustment : result.adjustments) {
            if (adjustment.exercise == exercise && !adjustment.due.empty()) due = adjustment.due;
        }
    }
    return due;
}

/// Says whether it could tell.
bool reckon_lateness(const Assignment& assignment, StudentResult& result) {
    Moment handed_in;
    try {
        handed_in = parse_moment(result.student.handed_in);
    } catch (const Error&) {
        return false;
    }
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        Moment due = parse_moment(due_for(assignment, result, assignment.tasks[task]));
        if (!due.offset) due.offset = parse_moment(assignment.due).offset;
        const std::optional<int> days = days_late(handed_in, due);
        if (!days) return false;
        result.tasks[task].days_late = *days;
        result.student.late = result.student.late || *days > 0;
    }
    return true;
}

void reckon_lateness(ClassSummary& summary) {
    const Assignment& assignment = summary.run.assignment;
    if (assignment.due.empty()) return;
    std::size_t timeless = 0;
    std::size_t unclear = 0;
    for (StudentResult& result : summary.results) {
        if (!reckon_lateness(assignment, result))
            ++(result.student.handed_in.empty() ? timeless : unclear);
    }
    if (timeless > 0 && assignment.late_penalty > 0) {
        summary.warnings.push_back(
            fmt::format("the download gives no time for {}, so no late penalty is applied there",
                        counted(timeless, "student")));
    }
    if (unclear > 0) {
        summary.warnings.push_back(fmt::format(
            "no late penalty is applied to {}, whose times cannot be compared with `due`; give it "
            "an offset from UTC, as in 2026-03-01T23:59:00-05:00",
            counted(unclear, "student")));
    }
}

/// By exercise and likeness. Untouched starters are alike for a reason that has its own flag.
using Alike = std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>>;

void flag_alike(const Alike& alike, std::vector<StudentResult>& results) {
    constexpr std::size_t most_named = 10;
    for (const auto& [key, students] : alike) {
        for (const std::size_t one : students) {
            StudentResult& result = results[one];
            bool has_another = false;
            for (const std::size_t other : students) {
                const intake::Student& student = results[other].student;
                if (other == one ||
                    (!student.group.empty() && student.group == result.student.group))
                    continue;
                has_another = true;
                if (result.same_as.size() == most_named) break;
                add_once(result.same_as, student.id);
            }
            if (has_another) result.tasks[key.first].flags.emplace_back(same_as_another_flag);
        }
    }
}

void warn_of_mixed_versions(ClassSummary& summary) {
    for (std::size_t task = 0; task < summary.run.assignment.tasks.size(); ++task) {
        std::map<std::string, std::size_t> counts;
        for (const StudentResult& result : summary.results) {
            const Versions& versions = result.tasks[task].versions;
            if (result.tasks[task].file.empty()) continue;
            ++counts[versions.exercise.empty() ? "an unrecorded version"
                                               : fmt::format("version {} under Lockstep {}",
                                                             versions.exercise, versions.lockstep)];
        }
        if (counts.size() < 2) continue;
        const std::vector<std::string> shares = mapped(counts, [](const auto& share) {
            return fmt::format("{} on {}", share.second, share.first);
        });
        summary.warnings.push_back(
            fmt::format("the class was graded on different versions of {}: {}. Grade the whole "
                        "class again to put them on one",
                        summary.run.assignment.tasks[task].exercise, fmt::join(shares, ", ")));
    }
}

void warn_of_teams(ClassSummary& summary, const std::vector<std::string>& unmatched) {
    for (const StudentResult& result : summary.results) {
        if (result.student.participant.empty() || !is_one_of(result.student.id, unmatched))
            continue;
        summary.warnings.push_back(
            fmt::format("\"{}\" is neither one student of the roster nor one team in its Group "
                        "column, so its mark is not entered",
                        result.student.name));
    }
}

}  // namespace

ClassSummary judge_class(const ResultStore& store, const ClassRun& run,
                         const std::optional<RosterRequest>& roster) {
    ClassSummary summary{run, {}, std::nullopt, run.warnings};
    Alike alike;
    for (const Member& member : run.members) {
        StudentResult result = store.load(member);
        for (std::size_t at = 0; at < result.tasks.size(); ++at) {
            TaskResult& task = result.tasks[at];
            task.repeat = ResultStore::repeat_command(member, task);
            const bool is_starter = is_one_of(unchanged_starter_flag, task.flags);
            if (task.report.sources.empty() || is_starter) continue;
            alike[{at, likeness(task.report.sources)}].push_back(summary.results.size());
        }
        summary.results.push_back(abridged(std::move(result)));
    }
    flag_alike(alike, summary.results);
    warn_of_mixed_versions(summary);
    const std::map<std::size_t, double> row_marks = Addressees(summary, roster).deliver();
    reckon_lateness(summary);
    if (roster) {
        summary.roster =
            fill_roster(roster->roster, roster->column, run.assignment, summary.results, row_marks);
        warn_of_teams(summary, summary.roster->unmatched);
    }
    return summary;
}

StudentResult load_judged(const ResultStore& store, const ClassSummary& summary,
                          std::size_t student) {
    StudentResult stored = store.load(summary.run.members[student]);
    StudentResult result = summary.results[student];
    for (std::size_t task = 0; task < result.tasks.size(); ++task) {
        result.tasks[task].report = std::move(stored.tasks[task].report);
    }
    return result;
}

}  // namespace lockstep::classroom
