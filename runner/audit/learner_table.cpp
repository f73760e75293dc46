#include "audit/learner_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "audit/advice.hpp"
#include "audit/audit.hpp"
#include "audit/scanner/tokens.hpp"
#include "base/text.hpp"
#include "source/c_tokens.hpp"

namespace lockstep::audit {
namespace {

using Cells = std::vector<std::string_view>;

struct Row {
    std::string_view name;
    std::string_view type;
    std::string_view equivalent;
    std::string_view changes;
};

/// Letters and digits only, in lower case, so that neither markup nor spacing matters.
std::string squeezed(std::string_view text) {
    std::string letters = to_lower(text);
    letters.erase(std::remove_if(letters.begin(), letters.end(),
                                 [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; }),
                  letters.end());
    return letters;
}

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> words) {
    const std::string letters = squeezed(text);
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return contains(letters, squeezed(word)); });
}

Cells cells_of(std::string_view line) {
    line = trim(line);
    Cells cells;
    std::size_t start = starts_with(line, "|") ? 1 : 0;
    for (std::size_t at = start; at <= line.size(); ++at) {
        if (at == line.size() || (line[at] == '|' && (at == 0 || line[at - 1] != '\\'))) {
            cells.push_back(trim(line.substr(start, at - start)));
            start = at + 1;
        }
    }
    return cells;
}

std::optional<std::vector<Row>> read_table(std::string_view markdown) {
    std::vector<std::size_t> columns;
    std::vector<Row> rows;
    for (const std::string_view line : split_lines(markdown)) {
        const Cells cells = cells_of(line);
        if (columns.size() == 4) {
            const auto cell = [&](int i) {
                return columns[i] < cells.size() ? cells[columns[i]] : std::string_view();
            };
            if (contains(line, "|") && !squeezed(cell(0)).empty()) {
                rows.push_back({cell(0), cell(1), cell(2), cell(3)});
            } else if (!contains(line, "|") && !trim(line).empty()) {
                break;
            }
            continue;
        }
        columns.clear();
        for (const std::string_view heading : {"name", "type", "c17", "change"}) {
            const auto found = std::find_if(cells.begin(), cells.end(), [&](std::string_view cell) {
                return starts_with(squeezed(cell), heading);
            });
            if (found != cells.end()) columns.push_back(found - cells.begin());
        }
    }
    return columns.size() == 4 ? std::optional(rows) : std::nullopt;
}

/// The first primitive that `text` names. It may stand in a longer phrase, such as `&server->lock`.
const Primitive* named_in(std::string_view text, const Inventory& inventory) {
    const std::string plain = replace_all(replace_all(text, "\\", ""), "'", " ");
    const Primitive* best = nullptr;
    for (const CToken& token : tokenize_c(plain)) {
        for (const Primitive& primitive : inventory.primitives) {
            const std::string name = squeezed(primitive.name);
            const bool matches = name == squeezed(token.text) || name == squeezed(text);
            if (matches && (best == nullptr ||
                            (best->name == primitive.name && contains(plain, primitive.scope)))) {
                best = &primitive;
            }
        }
    }
    return best;
}

bool is_right_type(std::string_view text, const Primitive& primitive) {
    switch (primitive.kind) {
        case Kind::event:
            return primitive.reset == Reset::unknown
                       ? mentions_any(text, {"event"})
                       : mentions_any(text, {"manual"}) == (primitive.reset == Reset::manual) &&
                             mentions_any(text, {"auto"}) == (primitive.reset == Reset::automatic);
        case Kind::mutex:
            return mentions_any(text, {"mutex"});
        case Kind::srw_lock:
            return mentions_any(text, {"srw", "slim"});
        case Kind::critical_section:
            return mentions_any(text, {"critical", "critsec"}) || squeezed(text) == "cs";
        default:
            return mentions_any(text,
                                {primitive.type(), plain_name(primitive.kind, primitive.reset)});
    }
}

/// Any form that could do the job is accepted, not only the audit's own choice.
bool is_right_equivalent(std::string_view text, const Primitive& primitive) {
    if (primitive.target() == "none") {
        return mentions_any(text,
                            {"none", "nothing", "keep", "file", "no equivalent", "no standard"});
    }
    switch (primitive.kind) {
        case Kind::critical_section:
        case Kind::mutex:
            return mentions_any(text, {"mutex"});
        case Kind::srw_lock:
            return primitive.has_readers
                       ? mentions_any(text, {"shared_mutex", "shared_timed_mutex"})
                       : mentions_any(text, {"mutex"});
        case Kind::init_once:
            return mentions_any(text, {"once", "static"});
        default:
            return mentions_any(text, {"condition var", "condvar"}) ||
                   (primitive.reset == Reset::manual && mentions_any(text, {"future", "promise"}));
    }
}

std::string first_word(std::string_view text) {
    const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
    const auto start = std::find_if(text.begin(), text.end(), is_letter);
    return to_lower(std::string(start, std::find_if_not(start, text.end(), is_letter)));
}

std::string_view question_about(Kind kind) {
    if (is_lock(kind)) {
        return "Follow every call made while it is held, and see who else could open it.";
    }
    return "See what each signal stands for, and what else its waiters wait on.";
}

std::optional<std::string> fault_in(const Row& row, const Primitive& primitive) {
    if (!is_right_type(row.type, primitive)) {
        return "Type is not right. The call that makes it decides, and an event is either "
               "manual-reset or auto-reset.";
    }
    if (!is_right_equivalent(row.equivalent, primitive)) {
        return "C++17 does not name a form that could replace it, or `none` where there is none. "
               "`lockstep lookup` shows the phrasebook.";
    }
    if (primitive.change() == Change::cannot_tell) return std::nullopt;
    const std::string answer = first_word(row.changes);
    if (!is_one_of(answer, {"yes", "y", "no", "n"})) return "Changes must begin with yes or no.";
    if ((answer[0] == 'y') != (primitive.change() == Change::yes)) {
        return fmt::format("Changes is not right. {}", question_about(primitive.kind));
    }
    return std::nullopt;
}

std::optional<std::string> fault_in_choice(std::string_view markdown, const Inventory& inventory) {
    if (inventory.conversions.empty()) return std::nullopt;
    const Conversion& best = inventory.conversions.front();
    const std::string lower = to_lower(markdown);
    const std::size_t label = lower.find("best conversion");
    const std::string_view answer = label == std::string::npos ? "" : markdown.substr(label);
    const Primitive* chosen = named_in(answer.substr(0, answer.find("\n#")), inventory);
    if (chosen == nullptr ? contains(answer, best.what) : chosen->full_name() == best.what) {
        return std::nullopt;
    }
    if (chosen == nullptr) return "Name one primitive after the words \"Best conversion\".";
    return fmt::format("Converting `{}` is not the best choice. Which one would also mend a bug?",
                       chosen->name);
}

}  // namespace

TableCheck check_inventory_table(std::string_view markdown, const std::filesystem::path& tree) {
    const Inventory inventory = audit_tree(tree);
    TableCheck check;
    check.total = static_cast<int>(inventory.primitives.size());
    const auto rows = read_table(markdown);
    if (!rows) {
        check.problems.emplace_back("No table has the columns Name, Type, C++17 and Changes.");
        return check;
    }
    std::vector<const Primitive*> listed;
    for (const Row& row : *rows) {
        const Primitive* primitive = named_in(row.name, inventory);
        if (primitive == nullptr) {
            check.problems.push_back(fmt::format(
                "{} is not a synchronisation object of this program. Threads and atomic counters "
                "need no row.",
                row.name));
        } else if (std::count(listed.begin(), listed.end(), primitive) > 0) {
            check.problems.push_back(fmt::format("`{}` is listed twice.", primitive->name));
        } else {
            listed.push_back(primitive);
            if (const auto fault = fault_in(row, *primitive)) {
                check.problems.push_back(fmt::format("`{}`: {}", primitive->name, *fault));
            } else {
                ++check.right;
            }
        }
    }
    if (const int missing = check.total - static_cast<int>(listed.size()); missing > 0) {
        check.problems.push_back(fmt::format("The table lacks {}.", counted(missing, "primitive")));
    }
    if (const auto fault = fault_in_choice(markdown, inventory)) check.problems.push_back(*fault);
    return check;
}

}  // namespace lockstep::audit
