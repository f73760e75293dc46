// A mark in the wrong row is far worse than one left out and reported, so every rule here gives up
// when two rows, or two students, would fit.
#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "classroom/roster.hpp"

namespace lockstep::classroom {
namespace {

using intake::Student;
using Keys = std::vector<std::string>;
using Matches = std::vector<std::optional<std::size_t>>;

Keys keys_of(const Student& student) {
    return mapped(student.keys, plain_key);
}

class Matcher {
public:
    Matcher(const Roster& roster, const std::vector<Student>& students)
        : roster_(roster), students_(students), matches_(students.size()) {}

    Matches run() {
        matches_ = propose([](const Student& student) { return Keys{student.participant}; },
                           [&](std::size_t row) { return Keys{participant_in(row)}; });
        for (std::size_t student = 0; student < matches_.size(); ++student) {
            std::optional<std::size_t>& row = matches_[student];
            if (row && !may_be_named(*row, students_[student].name)) row.reset();
        }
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

    /// Moodle numbers teams just as it does participants, so the number alone is not enough.
    [[nodiscard]] bool may_be_named(std::size_t row, const std::string& name) const {
        const std::string folded = fold_name(name);
        bool has_name = false;
        for (const std::string& known : names_in(row)) {
            has_name = has_name || !known.empty();
            // Each member's copy of a team's work is called "Team-Name".
            if (!known.empty() && ends_with(folded, known)) return true;
        }
        const std::vector<std::string_view> words = split(name, ' ');
        for (const std::size_t column : roster_.name_columns) {
            const auto known = split(cell_at(roster_, row, column), ' ');
            const bool lacks_a_middle_name =
                words.size() > 1 && words.front() == known.front() && words.back() == known.back();
            if (lacks_a_middle_name) return true;
        }
        // Under blind marking everybody is called as in the identifier: "Participant".
        for (const std::string& cell : roster_.table.rows[row]) {
            if (fold_name(cell) == folded || fold_name(cell) == folded + participant_in(row))
                return true;
        }
        return !has_name && !roster_.group_column;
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

/// The rows of each team, by its name as the roster spells it.
using Teams = std::map<std::string_view, std::vector<std::size_t>>;

Teams teams_in(const Roster& roster) {
    Teams teams;
    if (!roster.group_column) return teams;
    for (const std::size_t row : roster.student_rows) {
        teams[cell_at(roster, row, *roster.group_column)].push_back(row);
    }
    teams.erase("");
    return teams;
}

/// Moodle leaves some characters out of a file's name, so several teams may fit.
std::vector<std::string_view> teams_called(const Teams& teams, const Student& student) {
    if (student.participant.empty()) return {};
    if (const auto exact = teams.find(student.name); exact != teams.end()) return {exact->first};
    const std::string folded = fold_name(student.name);
    std::vector<std::string_view> alike;
    for (const auto& [name, rows] : teams) {
        if (fold_name(name) == folded) alike.push_back(name);
    }
    return alike;
}

}  // namespace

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

std::vector<std::vector<std::size_t>> match_students_and_teams(
    const Roster& roster, const std::vector<Student>& students) {
    const Teams teams = teams_in(roster);
    std::vector<std::vector<std::string_view>> called;
    std::map<std::string_view, int> claims;
    std::vector<Student> individuals = students;
    for (Student& student : individuals) {
        called.push_back(teams_called(teams, student));
        for (const std::string_view team : called.back()) ++claims[team];
        if (!called.back().empty()) student = {};
    }
    const Matches own_rows = match_students(roster, individuals);
    const std::set<std::optional<std::size_t>> taken(own_rows.begin(), own_rows.end());
    std::vector<std::vector<std::size_t>> rows(students.size());
    for (std::size_t at = 0; at < students.size(); ++at) {
        if (const auto row = own_rows[at]) rows[at] = {*row};
        if (called[at].size() != 1 || claims[called[at].front()] != 1) continue;
        for (const std::size_t row : teams.at(called[at].front())) {
            if (taken.count(row) == 0) rows[at].push_back(row);  // work of one's own comes first
        }
    }
    return rows;
}

Matches match_students(const Roster& roster, const std::vector<Student>& students) {
    return Matcher(roster, students).run();
}

}  // namespace lockstep::classroom
