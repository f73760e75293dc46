#include <fmt/format.h>

#include "audit/output/formats.hpp"
#include "audit/output/wording.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"

namespace lockstep {
namespace {

using namespace audit;

/// Text from the audited tree, such as a file's name, with nothing in it that Markdown acts on.
std::string literal(std::string_view text) {
    std::string escaped;
    for (const char c : terminal_safe_line(text)) {
        if (contains("\\`*_[]<>|&~$@!", {&c, 1})) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string code(std::string_view name) {
    return "`" + terminal_safe_line(name) + "`";
}

/// A sentence of the audit's own. The only names from the tree in it are identifiers in backticks.
std::string sentence(std::string_view text) {
    return terminal_safe_line(text);
}

std::string changes(const Primitive& primitive) {
    std::string text(to_string(primitive.change()));
    const char* separator = ": ";
    for (const Reason& reason : primitive.reasons) {
        text += fmt::format("{}{} ({})", separator, sentence(reason.text),
                            literal(to_string(reason.location)));
        separator = "; ";
    }
    return text;
}

std::string primitives_table(const Inventory& inventory, const Phrasebook& phrasebook) {
    std::string text =
        "\n| Name | Type | C++17 | Changes | Declared | Made | Used "
        "|\n|---|---|---|---|---|---|---|\n";
    for (const Primitive& primitive : inventory.primitives) {
        text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", code(primitive.full_name()),
                            primitive.type(), equivalent(primitive, phrasebook), changes(primitive),
                            literal(to_string(primitive.location)),
                            literal(list_locations(primitive.made)),
                            literal(list_locations(primitive.used)));
    }
    return text;
}

std::string hazards_table(const Inventory& inventory) {
    std::string text =
        "\n## Hazards\n\n| Where | Rule | What | Remedy | Module |\n|---|---|---|---|---|\n";
    for (const Hazard& hazard : inventory.hazards) {
        text += fmt::format("| {} | {} | {} | {} | {} |\n", literal(to_string(hazard.location)),
                            code(hazard.rule->id), sentence(hazard.message),
                            literal(hazard.rule->remedy), hazard.rule->lesson);
    }
    return text;
}

}  // namespace

std::string audit_markdown(const Inventory& inventory, const Phrasebook& phrasebook) {
    std::string text = "# Synchronisation inventory\n\n" + totals(inventory) + "\n";
    if (!inventory.primitives.empty()) text += primitives_table(inventory, phrasebook);
    if (!inventory.hazards.empty()) text += hazards_table(inventory);
    if (!inventory.conversions.empty()) text += "\n## Best conversions\n\n";
    int rank = 0;
    for (const Conversion& conversion : inventory.conversions) {
        text += fmt::format("{}. {} ({}) to {}. {}\n", ++rank, code(conversion.what),
                            literal(to_string(conversion.location)), literal(conversion.to),
                            sentence(conversion.reason));
    }
    text += "\n## In portable terms\n\n" + inventory.description + "\n";
    if (!inventory.notes.empty()) text += "\n## Not read\n\n";
    for (const Note& note : inventory.notes) {
        text += fmt::format("- File {}: {}\n", literal(note.path), literal(note.text));
    }
    return text;
}

}  // namespace lockstep
