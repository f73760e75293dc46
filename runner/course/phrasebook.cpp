#include "course/phrasebook.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "course/manifest.hpp"

namespace lockstep {
namespace {

template <typename Predicate>
std::vector<const PhrasebookRow*> rows_where(const Phrasebook& phrasebook, Predicate matches) {
    std::vector<const PhrasebookRow*> found;
    for (const PhrasebookRow& row : phrasebook.rows) {
        if (matches(row)) found.push_back(&row);
    }
    return found;
}

/// "std::mutex::lock()" is "mutex::lock", and "std::atomic<int>" is "atomic".
std::string bare_name(std::string_view query) {
    const std::string name = replace_all(to_lower(trim(query)), "std::", "");
    return name.substr(0, name.find_first_of("(<"));
}

bool has_name(const PhrasebookRow& row, const std::string& name) {
    return std::any_of(row.names.begin(), row.names.end(), [&](const std::string& listed) {
        const std::string own = bare_name(listed);
        return name == own || name == own + "a" || name == own + "w";
    });
}

std::string searchable_text(const PhrasebookRow& row) {
    std::string text = row.concept_name + " " + row.win32 + " " + row.cpp + " " + row.posix;
    for (const std::string& name : row.names) text.append(" ").append(name);
    return to_lower(text);
}

std::string table_row(const std::vector<std::string>& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) {
        line.append(" ").append(replace_all(replace_all(trim(cell), "|", "\\|"), "\n", " "));
        line.append(" |");
    }
    return line + "\n";
}

}  // namespace

const PhrasebookRow* Phrasebook::find(std::string_view id) const {
    return find_by(rows, &PhrasebookRow::id, id);
}

std::vector<const PhrasebookRow*> Phrasebook::rows_naming(std::string_view identifier) const {
    const bool suffixed = ends_with(identifier, "A") || ends_with(identifier, "W");
    const std::string_view stem = identifier.substr(0, identifier.size() - (suffixed ? 1 : 0));
    return rows_where(*this, [&](const PhrasebookRow& row) {
        return is_one_of(identifier, row.names) || is_one_of(stem, row.names);
    });
}

std::vector<const PhrasebookRow*> Phrasebook::look_up(std::string_view query) const {
    const std::string whole = bare_name(query);
    if (whole.empty()) return {};
    const std::string member = whole.substr(whole.rfind(':') + 1);
    const std::string owner = whole.substr(0, whole.find(':'));
    for (const std::string& name : {whole, member, owner}) {
        auto found = rows_where(*this, [&](const PhrasebookRow& row) {
            return has_name(row, name) || row.id == name || to_lower(row.concept_name) == name;
        });
        if (!found.empty()) return found;
    }
    return rows_where(
        *this, [&](const PhrasebookRow& row) { return contains(searchable_text(row), whole); });
}

Phrasebook load_phrasebook(const std::filesystem::path& course_root) {
    const TomlTable file = TomlTable::load(course_root / "modules" / "phrasebook.toml");
    file.require_format(manifest_format);
    file.allow_only({"format", "row"});
    Phrasebook phrasebook;
    for (const TomlTable& row : file.tables("row")) {
        row.allow_only({"id", "concept", "win32", "cpp", "posix", "differs", "module", "names"});
        if (phrasebook.find(read_id(row)) != nullptr) row.fail("id", "is used by an earlier row");
        phrasebook.rows.push_back({read_id(row), row.text("concept"), row.text("win32"),
                                   row.text("cpp"), row.text("posix"), row.text("differs"),
                                   row.text("module"), row.texts("names")});
    }
    return phrasebook;
}

std::string phrasebook_table(const Phrasebook& phrasebook) {
    std::string table =
        "| Concept | Win32 | C++17 | POSIX | What differs |\n|---|---|---|---|---|\n";
    for (const PhrasebookRow& row : phrasebook.rows) {
        table += table_row({row.concept_name, row.win32, row.cpp, row.posix, row.differs});
    }
    return table;
}

}  // namespace lockstep
