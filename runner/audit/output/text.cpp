#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "audit/output/formats.hpp"
#include "audit/output/wording.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "text/layout.hpp"
#include "text/table.hpp"

namespace lockstep {
namespace {

using namespace audit;

constexpr std::size_t conversions_shown = 5;
constexpr std::size_t detail_indent = 6;

/// A kernel mutex falls under one of three rows of the phrasebook, according to its use.
std::string title_of(const Primitive& primitive) {
    std::string title(primitive.type());
    if (primitive.kind == Kind::mutex) title += " (" + replace_all(primitive.row(), "-mutex", ")");
    return title;
}

std::vector<Line> cells_of(const Primitive& primitive) {
    constexpr Ink inks[] = {Ink::good, Ink::warning, Ink::bad};
    const Change change = primitive.change();
    return {Line{{"  " + primitive.full_name()}},
            Line{{std::string(to_string(change)), inks[static_cast<int>(change)]}},
            Line{{std::to_string(primitive.used.size())}},
            Line{{terminal_safe_line(to_string(primitive.location))}}};
}

class AuditText {
public:
    AuditText(const Inventory& inventory, const Phrasebook& phrasebook, const AuditStyle& style)
        : inventory_(inventory), phrasebook_(phrasebook), style_(style) {}

    std::string write() {
        paragraph(totals(inventory_), 0);
        primitives();
        hazards();
        conversions();
        heading("In portable terms");
        paragraph(inventory_.description, 2);
        if (!inventory_.notes.empty()) heading("Not read");
        for (const Note& note : inventory_.notes) paragraph(note.path + ": " + note.text, 2);
        return text_;
    }

private:
    void heading(std::string_view title) {
        text_ += "\n" + paint(title, Ink::bold, style_.colour) + "\n";
    }

    void paragraph(const std::string& words, std::size_t indent, bool dim = false) {
        const std::size_t room = std::max<std::size_t>(style_.width, indent + 20) - indent;
        for (const std::string& line :
             wrap(terminal_safe_line(replace_all(words, "`", "")), room)) {
            text_ += std::string(indent, ' ') + paint(line, Ink::dim, dim && style_.colour) + "\n";
        }
    }

    void primitives() {
        std::map<std::tuple<Kind, Reset, std::string_view>, std::vector<const Primitive*>> groups;
        for (const Primitive& primitive : inventory_.primitives) {
            groups[{primitive.kind, primitive.reset, primitive.row()}].push_back(&primitive);
        }
        if (groups.empty()) return;
        Table table{{}, std::vector<bool>(4)};
        table.rows.emplace_back();
        for (const char* title : {"  Name", "Changes?", "Uses", "Declared"}) {
            table.rows.back().push_back({{title, Ink::dim}});
        }
        for (const auto& [key, members] : groups) {
            for (const Primitive* primitive : members) table.rows.push_back(cells_of(*primitive));
        }
        const std::vector<Line> rows = lay_out_list(table, unlimited_width);
        auto row = rows.begin();
        text_ += "\n" + paint(*row, style_.colour);
        for (const auto& [key, members] : groups) {
            heading(title_of(*members.front()));
            paragraph("C++17: " + equivalent(*members.front(), phrasebook_), 2, true);
            for (const Primitive* primitive : members) {
                text_ += paint(*++row, style_.colour) + "\n";
                details(*primitive);
            }
        }
    }

    void details(const Primitive& primitive) {
        for (const Reason& reason : primitive.reasons) {
            paragraph(explain(reason, primitive), detail_indent);
        }
        if (primitive.instances.size() > 1) {
            paragraph(fmt::format("one in each {}, declared {}", primitive.scope,
                                  style_.every_detail ? "at " + list_locations(primitive.instances)
                                                      : "in several places"),
                      detail_indent, true);
        }
        if (style_.every_detail && !primitive.made.empty()) {
            paragraph("made at " + list_locations(primitive.made), detail_indent, true);
        }
        if (style_.every_detail && !primitive.used.empty()) {
            paragraph("used at " + list_locations(primitive.used), detail_indent, true);
        }
    }

    void hazards() {
        for (const Rule* rule : rules::all()) {
            bool headed = false;
            for (const Hazard& hazard : inventory_.hazards) {
                if (hazard.rule != rule) continue;
                if (!std::exchange(headed, true)) {
                    heading(fmt::format("Hazard: {}", rule->id));
                    paragraph(fmt::format("{} See: lockstep read {}", rule->remedy, rule->lesson),
                              2, true);
                }
                paragraph(to_string(hazard.location) + ": " + hazard.message, 2);
            }
        }
    }

    void conversions() {
        const std::vector<Conversion>& all = inventory_.conversions;
        const std::size_t shown =
            style_.every_detail ? all.size() : std::min(all.size(), conversions_shown);
        if (shown > 0) heading("Conversions, the best first");
        for (std::size_t i = 0; i < shown; ++i) {
            paragraph(fmt::format("{}. {} ({}) to {}", i + 1, all[i].what,
                                  to_string(all[i].location), all[i].to),
                      2);
            paragraph(all[i].reason, detail_indent - 1);
        }
        if (shown < all.size()) {
            paragraph(fmt::format("--all shows {} more.", all.size() - shown), 2, true);
        }
    }

    const Inventory& inventory_;
    const Phrasebook& phrasebook_;
    const AuditStyle& style_;
    std::string text_;
};

}  // namespace

std::string audit_text(const Inventory& inventory, const Phrasebook& phrasebook,
                       const AuditStyle& style) {
    return AuditText(inventory, phrasebook, style).write();
}

}  // namespace lockstep
