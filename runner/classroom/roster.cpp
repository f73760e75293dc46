#include "classroom/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "platform/encoding.hpp"
#include "platform/files.hpp"
#include "text/console.hpp"

namespace lockstep::classroom {
namespace {

bool is_key_heading(std::string_view folded) {
    return is_one_of(
        folded,
        split("id sid uid userid studentid studentnumber studentno idnumber sisuserid sisloginid "
              "orgdefinedid integrationid identifier identifiant identificador kennung "
              "matrikelnummer "
              "user username login loginid netid github githubusername githublogin gitlab "
              "gitlabusername rosteridentifier email emailaddress studentemail emailadresse",
              ' '));
}

bool is_name_heading(std::string_view folded) {
    return is_one_of(
        folded, split("student name fullname studentname firstname lastname givenname familyname "
                      "surname first last vorname nachname vollstandigername prenom nom nomcomplet "
                      "nombre apellidos nombrecompleto",
                      ' '));
}

/// A title above the table may hold one such word, so the row with the most wins.
void find_header(Roster& roster) {
    constexpr std::size_t most_title_rows = 30;
    const std::vector<CsvRow>& rows = roster.table.rows;
    for (std::size_t row = 0; row < std::min(rows.size(), most_title_rows); ++row) {
        std::vector<std::size_t> keys;
        std::vector<std::size_t> names;
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const std::string heading = fold_name(rows[row][column]);
            if (is_key_heading(heading)) {
                keys.push_back(column);
            } else if (is_name_heading(heading)) {
                names.push_back(column);
            }
        }
        if (keys.size() + names.size() > roster.key_columns.size() + roster.name_columns.size()) {
            roster.header = row;
            roster.key_columns = std::move(keys);
            roster.name_columns = std::move(names);
        }
    }
}

std::optional<std::size_t> find_group_column(const CsvRow& header) {
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (is_one_of(fold_name(header[column]), {"group", "groups", "team", "gruppe", "groupe",
                                                  "grupo", "gruppo", "groep"})) {
            return column;
        }
    }
    return std::nullopt;
}

bool is_student_row(const Roster& roster, std::size_t row) {
    const auto is_filled = [&](std::size_t column) {
        return !cell_at(roster, row, column).empty();
    };
    const bool names_somebody =
        std::any_of(roster.key_columns.begin(), roster.key_columns.end(), is_filled) ||
        std::any_of(roster.name_columns.begin(), roster.name_columns.end(), is_filled);
    return names_somebody && roster.table.rows[row] != roster.table.rows[roster.header];
}

bool is_points_row(const CsvRow& row) {
    return is_one_of("pointspossible", mapped(row, fold_name));
}

/// The letter under the accent, for U+00C0 to U+017F.
char plain_letter(char32_t code_point) {
    constexpr std::string_view letters =
        "aaaaaaaceeeeiiiidnooooo ouuuuyts"
        "aaaaaaaceeeeiiiidnooooo ouuuuyty"
        "aaaaaaccccccccddddeeeeeeeeeegggg"
        "gggghhhhiiiiiiiiiiiijjkkklllllll"
        "lllnnnnnnnnnoooooooorrrrrrssssss"
        "ssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    static_assert(letters.size() == 0x180 - 0xC0);
    return letters[code_point - 0xC0];
}

}  // namespace

Roster parse_roster(std::string_view bytes, const std::string& encoding) {
    Roster roster;
    roster.table = parse_csv(bytes, encoding);
    find_header(roster);
    if (roster.key_columns.empty() && roster.name_columns.empty()) {
        throw Error("no column says who the students are; head one ID, Username, Email or Name");
    }
    roster.group_column = find_group_column(roster.table.rows[roster.header]);
    for (std::size_t row = roster.header + 1; row < roster.table.rows.size(); ++row) {
        if (is_points_row(roster.table.rows[row])) {
            roster.points_row = row;
        } else if (is_student_row(roster, row)) {
            roster.student_rows.push_back(row);
        }
    }
    if (roster.student_rows.empty()) {
        throw Error("it lists no students");
    }
    return roster;
}

Roster load_roster(const std::filesystem::path& file, const std::string& encoding) {
    constexpr std::uint64_t most_bytes = 20U << 20;
    const std::string bytes = read_file(file, most_bytes);
    try {
        Roster roster = parse_roster(bytes, encoding);
        if (encoding.empty() && is_in_a_code_page(bytes)) {
            tell(file.u8string() +
                 " is read as Windows-1252. If names come out wrong, give --encoding.");
        }
        return roster;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot use {} as a roster: {}", file.u8string(), error.what()));
    }
}

std::string_view cell_at(const Roster& roster, std::size_t row, std::size_t column) {
    const CsvRow& cells = roster.table.rows[row];
    return column < cells.size() ? trim(cells[column]) : "";
}

std::string describe_row(const Roster& roster, std::size_t row) {
    std::string name;
    for (const std::size_t column : roster.name_columns) {
        name.append(name.empty() ? "" : " ").append(cell_at(roster, row, column));
    }
    for (const std::size_t column : roster.key_columns) {
        if (const std::string_view key = cell_at(roster, row, column); !key.empty()) {
            return trim(name).empty() ? std::string(key) : fmt::format("{} ({})", name, key);
        }
    }
    return name;
}

std::string fold_name(std::string_view text) {
    std::string folded;
    while (!text.empty()) {
        const char32_t letter = take_code_point(text);
        const bool is_combining_accent = letter >= 0x300 && letter < 0x370;
        const bool is_punctuation = letter >= 0x2000 && letter < 0x2070;
        if (letter < 0x80 && std::isalnum(static_cast<int>(letter)) != 0) {
            folded += static_cast<char>(std::tolower(static_cast<int>(letter)));
        } else if (letter >= 0xC0 && letter < 0x180) {
            folded += plain_letter(letter);
        } else if (letter >= 0x180 && !is_combining_accent && !is_punctuation) {
            append_utf8(folded, letter);
        }
    }
    return folded;
}

}  // namespace lockstep::classroom
