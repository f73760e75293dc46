#include "classroom/results/class_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/escape.hpp"
#include "classroom/results/page.hpp"

namespace lockstep::classroom {
namespace {

std::string link_to(const ClassSummary& summary, std::size_t student) {
    return fmt::format("<a href=\"{}\">{}</a>",
                       percent_encode(ResultStore::feedback_page(summary.run.members[student])),
                       escape_html(describe_student(summary.results[student].student)));
}

/// Nothing at all if there are no rows.
std::string table_section(std::string_view title, std::string_view headings,
                          std::string_view rows) {
    if (rows.empty()) {
        return "";
    }
    return fmt::format(
        "<h2>{}</h2>\n<div class=\"scroll\"><table "
        "class=\"list\">\n<tr>{}</tr>\n{}</table></div>\n",
        title, headings, rows);
}

std::string list_section(std::string_view title, const std::vector<std::string>& items) {
    std::string html;
    for (const std::string& item : items) {
        html += "<li>" + escape_html(item) + "</li>\n";
    }
    return html.empty() ? "" : fmt::format("<h2>{}</h2>\n<ul>\n{}</ul>\n", title, html);
}

std::string share_cells(std::size_t part, std::size_t whole) {
    return fmt::format(
        "<td class=\"number\">{}</td><td><span class=\"meter\">"
        "<span style=\"width:{}%\"></span></span></td>",
        part, 100 * part / whole);
}

std::string figures(const ClassSummary& summary, const std::vector<double>& marks) {
    const auto figure = [](std::string_view name, const auto& value) {
        return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, value);
    };
    std::string html = figure("Students", summary.results.size()) +
                       figure("Passed every check", summary.count(Verdict::pass)) +
                       figure("Need review", summary.results.size() - marks.size());
    if (const std::size_t count = marks.size(); count > 0) {
        const double out_of = summary.run.assignment.max_score();
        const double sum = std::accumulate(marks.begin(), marks.end(), 0.0);
        html += figure("Mean", describe_mark(sum / static_cast<double>(count), out_of));
        html += figure("Median",
                       describe_mark((marks[(count - 1) / 2] + marks[count / 2]) / 2, out_of));
    }
    return "<dl class=\"figures\">" + html + "</dl>\n";
}

/// A bar for each mark where there are few, and otherwise for each tenth. Full marks stand alone.
std::string score_chart(const std::vector<double>& marks, double max_score) {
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
    std::string bars;
    for (std::size_t step = 0; step < counts.size(); ++step) {
        bars += fmt::format(
            "<li><span>{}</span><span class=\"bar\" style=\"height:{:.2f}rem\"></span>"
            "<span class=\"faint\">{}{}</span></li>\n",
            counts[step] > 0 ? std::to_string(counts[step]) : "", tallest_rem * counts[step] / most,
            format_mark(max_score * static_cast<double>(step) / steps),
            is_by_mark || step + 1 == counts.size() ? "" : "+");
    }
    return "<h2>Students by score</h2>\n<ol class=\"chart\">\n" + bars + "</ol>\n";
}

std::string review_section(const ClassSummary& summary) {
    std::string rows;
    for (std::size_t student = 0; student < summary.results.size(); ++student) {
        const std::string reason = review_reason(summary.run.assignment, summary.results[student]);
        if (!reason.empty()) {
            rows += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", link_to(summary, student),
                                escape_html(reason));
        }
    }
    return table_section("Need review: no mark was given", "<th>Student</th><th>Why</th>", rows);
}

std::string exercise_label(const ClassSummary& summary, const std::string& exercise) {
    const bool is_needed = summary.run.assignment.tasks.size() > 1;
    return is_needed ? "<span class=\"faint\">" + escape_html(exercise) + "</span> " : "";
}

std::string mistakes_section(const ClassSummary& summary) {
    std::string rows;
    for (const Mistake& mistake : summary.mistakes()) {
        rows += fmt::format(
            "<tr><td>{}<b>{}</b>{}<br><span class=\"faint\">{}</span></td>{}<td>{}</td></tr>\n",
            exercise_label(summary, mistake.exercise), escape_html(mistake.kind),
            mistake.check.empty() ? "" : " in <q>" + escape_html(mistake.check) + "</q>",
            escape_html(mistake.clause),
            share_cells(mistake.students.size(), summary.results.size()),
            link_to(summary, mistake.students.front()));
    }
    return table_section("Commonest mistakes",
                         "<th>First finding</th><th colspan=\"2\">Students</th><th>Example</th>",
                         rows);
}

std::string checks_section(const ClassSummary& summary) {
    const std::vector<Task>& tasks = summary.run.assignment.tasks;
    std::string rows;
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
            rows +=
                fmt::format("<tr><td>{}{}{}</td>{}</tr>\n",
                            exercise_label(summary, tasks[task].exercise), escape_html(name),
                            tasks[task].hides(name) ? " <span class=\"faint\">(hidden)</span>" : "",
                            share_cells(count, summary.results.size()));
        }
    }
    return table_section("Failed checks", "<th>Check</th><th colspan=\"2\">Students</th>", rows);
}

std::string students_section(const ClassSummary& summary) {
    const Assignment& assignment = summary.run.assignment;
    std::string rows;
    for (std::size_t student = 0; student < summary.results.size(); ++student) {
        const StudentResult& result = summary.results[student];
        std::string notes = result.student.late ? "Late. " : "";
        for (const std::string& note : result.notes) {
            notes += escape_html(note) + ". ";
        }
        rows += fmt::format(
            "<tr><td>{0}</td><td class=\"{1}\">{1}</td><td class=\"number\">{2}</td>"
            "<td class=\"faint\">{3}</td></tr>\n",
            link_to(summary, student), to_string(verdict_of(result)),
            describe_mark(mark_of(assignment, result), assignment.max_score()), notes);
    }
    return table_section(
        "Every student",
        "<th>Student</th><th>Verdict</th><th class=\"number\">Mark</th><th>Notes</th>", rows);
}

}  // namespace

std::string class_page(const ClassSummary& summary) {
    const Assignment& assignment = summary.run.assignment;
    const std::vector<double> marks = summary.marks();
    std::string body = "<h1>" + escape_html(assignment.title) + "</h1>\n";
    if (const Shard shard = summary.run.shard; shard.count > 1) {
        body +=
            fmt::format("<p class=\"undecided\">This is shard {} of {}, not the whole class.</p>\n",
                        shard.index, shard.count);
    }
    body += figures(summary, marks);
    body += score_chart(marks, round_mark(assignment.max_score()));
    body += review_section(summary);
    if (summary.roster) {
        body += list_section("Submitted, but not matched in the roster", summary.roster->unmatched);
        body += list_section("In the roster, with no submission", summary.roster->missing);
    }
    body += list_section("Files that belong to no student", summary.run.ignored);
    body += mistakes_section(summary) + checks_section(summary) + students_section(summary);
    return html_page(assignment.title + ": the class", body);
}

}  // namespace lockstep::classroom
