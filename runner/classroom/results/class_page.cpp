#include "classroom/results/class_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/escape.hpp"
#include "base/lists.hpp"
#include "classroom/results/page.hpp"
#include "text/html.hpp"

namespace lockstep::classroom {
namespace {

Json link_to(const ClassSummary& summary, std::size_t student, const std::string& anchor = "") {
    return {{"page", percent_encode(ResultStore::feedback_page(summary.run.members[student])) +
                         (anchor.empty() ? "" : "#" + anchor)},
            {"name", describe_student(summary.results[student].student)}};
}

/// Positions in `students`, in the natural order of their names.
std::vector<std::size_t> in_order(const ClassSummary& summary,
                                  const std::vector<std::size_t>& students) {
    const std::vector<std::string> names = mapped(students, [&](std::size_t student) {
        return describe_student(summary.results[student].student);
    });
    std::vector<std::size_t> order(students.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return is_naturally_before(names[a], names[b]);
    });
    return order;
}

/// A link to the line of each exercise's first finding.
Json faults_of(const ClassSummary& summary, std::size_t student) {
    Json faults = Json::array();
    for (const TaskResult& task : summary.results[student].tasks) {
        const Finding* first = find_by(task.report.findings, &Finding::conclusive, true);
        if (first == nullptr) continue;
        Json& link =
            faults.emplace_back(link_to(summary, student, anchor_of(task.report, first->place)));
        link["name"] = std::string(to_string(first->kind)) +
                       (first->place.known() ? fmt::format(", line {}", first->place.line) : "");
    }
    return faults;
}

Json share_of(const ClassSummary& summary, std::size_t count) {
    return {{"count", count}, {"percent", 100 * count / summary.results.size()}};
}

void add_figures(Json& page, const ClassSummary& summary, const std::vector<double>& marks) {
    page["size"] = summary.results.size();
    page["passed"] = summary.count(Verdict::pass);
    page["unmarked"] = summary.results.size() - marks.size();
    if (const std::size_t count = marks.size(); count > 0) {
        const double out_of = summary.run.assignment.max_score();
        const double sum = std::accumulate(marks.begin(), marks.end(), 0.0);
        page["mean"] = describe_mark(sum / static_cast<double>(count), out_of);
        page["median"] = describe_mark((marks[(count - 1) / 2] + marks[count / 2]) / 2, out_of);
    }
}

/// A bar for each mark where there are few, and otherwise for each tenth. Full marks stand alone.
Json score_bars(const std::vector<double>& marks, double max_score) {
    constexpr double most_steps = 20;
    constexpr double tallest_rem = 11;
    const auto is_whole = [](double mark) { return mark == std::floor(mark); };
    const bool is_by_mark = max_score <= most_steps && is_whole(max_score) &&
                            std::all_of(marks.begin(), marks.end(), is_whole);
    const double steps = is_by_mark ? max_score : 10;
    std::vector<int> counts(static_cast<std::size_t>(steps) + 1);
    for (const double mark : marks) {
        ++counts[static_cast<std::size_t>(std::clamp(mark * steps / max_score + 1e-9, 0.0, steps))];
    }
    const int most = std::max(1, *std::max_element(counts.begin(), counts.end()));
    Json bars;
    for (std::size_t step = 0; step < counts.size(); ++step) {
        bars.push_back({{"count", counts[step] > 0 ? Json(counts[step]) : Json()},
                        {"height", fmt::format("{:.2f}", tallest_rem * counts[step] / most)},
                        {"from", format_mark(max_score * static_cast<double>(step) / steps) +
                                     (is_by_mark || step + 1 == counts.size() ? "" : "+")}});
    }
    return bars;
}

void add_lists(Json& page, const ClassSummary& summary) {
    const auto add = [&](const char* heading, const std::vector<std::string>& items) {
        if (!items.empty()) page["lists"].push_back({{"heading", heading}, {"items", items}});
    };
    add("Warnings", summary.warnings);
    add("Marks given to one row of the roster", summary.row_adjustments);
    if (summary.roster) {
        add("Submitted, but not matched in the roster", summary.roster->unmatched);
        add("In the roster, with no submission", summary.roster->missing);
    }
    add("Files that belong to no student", summary.run.ignored);
}

void add_mistakes(Json& page, const ClassSummary& summary) {
    for (const Mistake& mistake : summary.mistakes()) {
        Json makers = Json::array();
        for (const std::size_t at : in_order(summary, mistake.students)) {
            makers.push_back(link_to(summary, mistake.students[at], mistake.anchors[at]));
        }
        page["mistakes"]["rows"].push_back({{"exercise", mistake.exercise},
                                            {"kind", mistake.kind},
                                            {"check", mistake.check},
                                            {"clause", mistake.clause},
                                            {"share", share_of(summary, mistake.students.size())},
                                            {"makers", makers}});
    }
}

void add_failed_checks(Json& page, const ClassSummary& summary) {
    const std::vector<Task>& tasks = summary.run.assignment.tasks;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        std::map<std::string, std::size_t> failures;
        for (const StudentResult& result : summary.results) {
            for (const CheckMark& check : check_marks(tasks[task], result.tasks[task].report)) {
                if (check.state == CheckState::failed) {
                    ++failures[check.name];
                }
            }
        }
        std::vector<std::pair<std::string, std::size_t>> ranked(failures.begin(), failures.end());
        std::sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
            return a.second != b.second ? a.second > b.second : a.first < b.first;
        });
        for (const auto& [name, count] : ranked) {
            page["failures"]["rows"].push_back({{"exercise", tasks[task].exercise},
                                                {"check", name},
                                                {"hidden", tasks[task].hides(name)},
                                                {"share", share_of(summary, count)}});
        }
    }
}

void add_students(Json& page, const ClassSummary& summary) {
    const Assignment& assignment = summary.run.assignment;
    std::vector<std::size_t> everybody(summary.results.size());
    std::iota(everybody.begin(), everybody.end(), 0);
    for (const std::size_t student : in_order(summary, everybody)) {
        const StudentResult& result = summary.results[student];
        const std::optional<double> mark = mark_of(assignment, result);
        const std::optional<double> automatic = automatic_mark(assignment, result);
        const std::string automatic_text = automatic ? format_mark(*automatic) : "none";
        page["students"]["rows"].push_back(
            {{"student", link_to(summary, student)},
             {"verdict", to_string(verdict_of(result))},
             {"mark", describe_mark(mark, assignment.max_score())},
             {"rank", format_mark(mark.value_or(-1))},
             {"automatic", automatic != mark ? automatic_text : ""},
             {"adjustments", describe_adjustments(assignment, result)},
             {"faults", faults_of(summary, student)},
             {"flags", flags_of(result)},
             {"same_as", fmt::format("{}", fmt::join(result.same_as, ", "))},
             {"late", result.student.late},
             {"notes", result.notes}});
        if (const std::string reason = review_reason(assignment, result); !reason.empty()) {
            page["review"]["rows"].push_back(
                {{"student", link_to(summary, student)}, {"reason", reason}});
        }
    }
}

}  // namespace

std::string class_page(const ClassSummary& summary) {
    const Assignment& assignment = summary.run.assignment;
    const std::vector<double> marks = summary.marks();
    Json page = {{"title", assignment.title},
                 {"several_exercises", assignment.tasks.size() > 1},
                 {"bars", score_bars(marks, round_mark(assignment.max_score()))}};
    if (const Shard shard = summary.run.shard; shard.count > 1) {
        page["shard"] = {{"index", shard.index}, {"count", shard.count}};
    }
    add_figures(page, summary, marks);
    add_lists(page, summary);
    add_mistakes(page, summary);
    add_failed_checks(page, summary);
    add_students(page, summary);
    return standalone_page({assignment.title + ": the class",
                            fill_template("classroom/assets/class.html", page),
                            {results_style, "classroom/assets/class.js"}});
}

}  // namespace lockstep::classroom
