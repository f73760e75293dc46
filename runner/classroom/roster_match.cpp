// A mark in the wrong row is far worse than one left out and reported, so every rule here gives up
// when two rows, or two students, would fit.
#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "base/text.hpp"
#include "classroom/intake/download_names.hpp"
#include "classroom/roster.hpp"

namespace lockstep::classroom {
namespace {

using intake::is_digits;
using intake::Student;
using Keys = std::vector<std::string>;
using Matches = std::vector<std::optional<std::size_t>>;

/// Spreadsheets drop leading zeros and add ".0", and some exports put '#' or an apostrophe before
/// an id.
std::string plain_key(std::string_view key) {
    key = trim(key);
    if (starts_with(key, "#") || starts_with(key, "'")) {
        key.remove_prefix(1);
    }
    if (ends_with(key, ".0") && is_digits(key.substr(0, key.size() - 2))) {
        key.remove_suffix(2);
    }
    while (is_digits(key) && key.size() > 1 && key.front() == '0') {
        key.remove_prefix(1);
    }
    return to_lower(key);
}

Keys keys_of(const Student& student) {
    Keys keys;
    std::transform(student.keys.begin(), student.keys.end(), std::back_inserter(keys), plain_key);
    return keys;
}

class Matcher {
public:
    Matcher(const Roster& roster, const std::vector<Student>& students)
        : roster_(roster), students_(students), matches_(students.size()) {}

    Matches run() {
        matches_ = propose([](const Student& student) { return Keys{student.participant}; },
                           [&](std::size_t row) { return Keys{participant_in(row)}; });
        match_best_column();
        const bool ids_work = count(matches_) > 0;
        accept(propose(keys_of, [&](std::size_t row) { return worded_keys_in(row); }));
        // Where the platform's ids work, a student whose id is absent is somebody's namesake.
        accept(propose(
            [&](const Student& student) {
                const bool has_platform_id = !student.name.empty();
                return Keys{has_platform_id && ids_work
                                ? ""
                                : fold_name(has_platform_id ? student.name : student.id)};
            },
            [&](std::size_t row) { return names_in(row); }));
        return matches_;
    }

private:
    static std::size_t count(const Matches& matches) {
        return matches.size() - std::count(matches.begin(), matches.end(), std::nullopt);
    }

    /// Numbers from two systems can coincide, so they are compared in one column only.
    void match_best_column() {
        Matches best(students_.size());
        for (const std::size_t column : roster_.key_columns) {
            Matches found = propose(keys_of, [&](std::size_t row) {
                return Keys{plain_key(cell_at(roster_, row, column))};
            });
            if (count(found) > count(best)) {
                best = std::move(found);
            }
        }
        accept(best);
    }

    /// The number in "Participant 123", under a Moodle worksheet's "Identifier".
    [[nodiscard]] std::string participant_in(std::size_t row) const {
        for (const std::size_t column : roster_.key_columns) {
            const std::string heading = fold_name(cell_at(roster_, roster_.header, column));
            const std::string_view cell = cell_at(roster_, row, column);
            if ((starts_with(heading, "identifi") || heading == "kennung") && !is_digits(cell)) {
                return std::string(cell.substr(cell.find_last_not_of("0123456789") + 1));
            }
        }
        return "";
    }

    [[nodiscard]] Keys worded_keys_in(std::size_t row) const {
        Keys keys;
        for (const std::size_t column : roster_.key_columns) {
            const std::string key = plain_key(cell_at(roster_, row, column));
            for (const std::string& form : {key, key.substr(0, key.find('@'))}) {
                keys.push_back(is_digits(form) ? "" : form);
            }
        }
        return keys;
    }

    /// The name with its family name first, and last.
    [[nodiscard]] Keys names_in(std::size_t row) const {
        Keys names;
        std::string forwards;
        std::string backwards;
        for (const std::size_t column : roster_.name_columns) {
            const std::string_view cell = cell_at(roster_, row, column);
            const std::size_t cut = contains(cell, ",") ? cell.find(',') : cell.rfind(' ');
            if (cut != std::string_view::npos) {
                names.push_back(fold_name(cell));
                names.push_back(fold_name(cell.substr(cut)) + fold_name(cell.substr(0, cut)));
            }
            forwards += fold_name(cell);
            backwards.insert(0, fold_name(cell));
        }
        names.push_back(forwards);
        names.push_back(backwards);
        return names;
    }

    /// Pairs each student with the one row that shares a key, if no other student does too.
    Matches propose(const std::function<Keys(const Student&)>& student_keys,
                    const std::function<Keys(std::size_t)>& row_keys) const {
        std::map<std::string, std::set<std::size_t>> rows_with;
        for (const std::size_t row : roster_.student_rows) {
            for (const std::string& key : row_keys(row)) {
                rows_with[key].insert(row);
            }
        }
        rows_with.erase("");
        Matches proposed;
        std::map<std::size_t, int> claims;
        for (const Student& student : students_) {
            std::set<std::size_t> rows;
            for (const std::string& key : student_keys(student)) {
                if (const auto found = rows_with.find(key); found != rows_with.end()) {
                    rows.insert(found->second.begin(), found->second.end());
                }
            }
            proposed.push_back(rows.size() == 1 ? std::optional(*rows.begin()) : std::nullopt);
            if (rows.size() == 1) {
                ++claims[*rows.begin()];
            }
        }
        for (auto& row : proposed) {
            row = row && claims[*row] == 1 ? row : std::nullopt;
        }
        return proposed;
    }

    void accept(const Matches& proposed) {
        const std::set<std::optional<std::size_t>> taken(matches_.begin(), matches_.end());
        for (std::size_t student = 0; student < matches_.size(); ++student) {
            if (!matches_[student] && taken.count(proposed[student]) == 0) {
                matches_[student] = proposed[student];
            }
        }
    }

    const Roster& roster_;
    const std::vector<Student>& students_;
    Matches matches_;
};

}  // namespace

Matches match_students(const Roster& roster, const std::vector<Student>& students) {
    return Matcher(roster, students).run();
}

}  // namespace lockstep::classroom
