#include "classroom/term/adjustments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/marks.hpp"
#include "classroom/numbers.hpp"
#include "classroom/roster.hpp"
#include "classroom/term/moment.hpp"

namespace lockstep::classroom {
namespace {

class AdjustmentReader {
public:
    AdjustmentReader(Csv table, const Assignment& assignment)
        : table_(std::move(table)), assignment_(assignment) {}

    AdjustmentFile read() {
        const std::size_t header = find_header();
        AdjustmentFile file;
        for (const auto& [name, column] : columns_) file.columns.insert(name);
        for (row_ = header + 1; row_ < table_.rows.size(); ++row_) {
            const bool is_blank =
                std::all_of(columns_.begin(), columns_.end(),
                            [&](const auto& column) { return cell(column.first).empty(); });
            if (is_blank || table_.rows[row_] == table_.rows[header]) continue;
            try {
                add(file.rows, read_row(table_.rows[header].size()));
            } catch (const Error& error) {
                throw Error(fmt::format("row {}: {}", row_ + 1, error.what()));
            }
        }
        return file;
    }

private:
    /// Other columns are the instructor's own affair, unless one looks like a misspelling.
    std::size_t find_header() {
        const std::vector<std::string> known{"id", "exercise", "score", "due", "note"};
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            const std::vector<std::string> headings = mapped(table_.rows[row], fold_name);
            if (!is_one_of("id", headings)) continue;
            for (std::size_t column = 0; column < headings.size(); ++column) {
                const std::string& heading = headings[column];
                if (is_one_of(heading, known)) {
                    if (!columns_.emplace(heading, column).second)
                        throw Error("it has two columns called " + heading);
                } else if (const auto meant = nearest(heading, known);
                           meant && heading.size() > 2 && heading != "name" &&
                           !is_one_of(*meant, headings)) {
                    throw Error(
                        fmt::format("it has a column \"{}\"; did you mean {}?", heading, *meant));
                }
            }
            if (columns_.size() > 1 + columns_.count("exercise")) return row;
            break;
        }
        throw Error("it needs a column headed id, and one headed score, due or note");
    }

    [[nodiscard]] std::string cell(const std::string& name) const {
        const auto column = columns_.find(name);
        const CsvRow& cells = table_.rows[row_];
        if (column == columns_.end() || column->second >= cells.size()) return "";
        return std::string(trim(replace_all(cells[column->second], "\u00A0", " ")));
    }

    [[nodiscard]] Adjustment read_row(std::size_t width) const {
        const CsvRow& cells = table_.rows[row_];
        for (std::size_t column = width; column < cells.size(); ++column) {
            if (trim(cells[column]).empty()) continue;
            throw Error("it has more cells than the header; put quotes round a cell with a comma");
        }
        Adjustment adjustment{cell("id"), cell("exercise"), std::nullopt, "", cell("note")};
        if (adjustment.id.empty()) throw Error("it has no id");
        const double most = most_for(adjustment.exercise);
        if (assignment_.tasks.size() == 1) adjustment.exercise.clear();
        if (const std::string score = cell("score"); !score.empty()) {
            adjustment.score = read_number(score, table_);
            if (!adjustment.score || *adjustment.score > round_mark(most)) {
                throw Error(
                    fmt::format("`score` is \"{}\", but must be a number from 0 to {}: it is "
                                "scaled to a roster's maximum afterwards",
                                score, format_mark(most)));
            }
        }
        try {
            if (!cell("due").empty()) adjustment.due = to_string(parse_moment(cell("due")));
        } catch (const Error& error) {
            throw Error(std::string("`due` ") + error.what());
        }
        return adjustment;
    }

    [[nodiscard]] double most_for(const std::string& exercise) const {
        if (exercise.empty()) return assignment_.max_score();
        if (const Task* task = find_by(assignment_.tasks, &Task::exercise, exercise))
            return task->weight;
        throw Error(fmt::format("{} has no exercise \"{}\"", assignment_.id, exercise));
    }

    /// One student may have a row for a score and another for an extension.
    static void add(std::vector<Adjustment>& rows, const Adjustment& row) {
        for (Adjustment& earlier : rows) {
            if (earlier.id != row.id || earlier.exercise != row.exercise) continue;
            if ((earlier.score && row.score && earlier.score != row.score) ||
                (!earlier.due.empty() && !row.due.empty() && earlier.due != row.due)) {
                throw Error("it contradicts an earlier row for " + row.id);
            }
            if (row.score) earlier.score = row.score;
            if (!row.due.empty()) earlier.due = row.due;
            if (row.note != earlier.note) earlier.note = trim(earlier.note + " " + row.note);
            return;
        }
        rows.push_back(row);
    }

    Csv table_;
    const Assignment& assignment_;
    std::map<std::string, std::size_t> columns_;
    std::size_t row_ = 0;
};

}  // namespace

AdjustmentFile parse_adjustments(std::string_view bytes, const Assignment& assignment,
                                 const std::string& encoding) {
    return AdjustmentReader(parse_csv(bytes, encoding), assignment).read();
}

void amend(std::vector<Adjustment>& adjustments, const AdjustmentFile& file) {
    for (Adjustment row : file.rows) {
        const auto earlier =
            std::find_if(adjustments.begin(), adjustments.end(), [&](const Adjustment& one) {
                return one.id == row.id && one.exercise == row.exercise;
            });
        if (earlier != adjustments.end()) {
            if (file.columns.count("score") == 0) row.score = earlier->score;
            if (file.columns.count("due") == 0) row.due = earlier->due;
            if (file.columns.count("note") == 0) row.note = earlier->note;
            adjustments.erase(earlier);
        }
        if (row.score || !row.due.empty() || !row.note.empty())
            adjustments.push_back(std::move(row));
    }
}

std::string describe(const Adjustment& adjustment, bool with_id) {
    std::vector<std::string> parts;
    if (adjustment.score) parts.push_back("mark set to " + format_mark(*adjustment.score));
    if (!adjustment.due.empty()) parts.push_back("due " + adjustment.due);
    if (!adjustment.note.empty()) parts.push_back(adjustment.note);
    return fmt::format("{}{}{}", with_id ? adjustment.id + ": " : "",
                       adjustment.exercise.empty() ? "" : adjustment.exercise + ": ",
                       fmt::join(parts, "; "));
}

}  // namespace lockstep::classroom
