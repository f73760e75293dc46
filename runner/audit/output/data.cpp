// The formats that other programs read: CSV, JSON and SARIF.
#include <fmt/format.h>

#include "audit/output/formats.hpp"
#include "audit/output/wording.hpp"
#include "base/text.hpp"
#include "text/csv.hpp"
#include "text/sarif.hpp"

namespace lockstep {
namespace {

using namespace audit;

constexpr const char* changes_rule = "conversion-changes-behaviour";

std::string plain(std::string_view text) {
    return replace_all(text, "`", "");
}

Json with_location(Json object, const Location& location) {
    object["file"] = location.file;
    object["line"] = location.line;
    return object;
}

Json to_json(const std::vector<Location>& locations) {
    Json list = Json::array();
    for (const Location& location : locations) list.push_back(with_location({}, location));
    return list;
}

Json to_json(const Primitive& primitive, const Phrasebook& phrasebook) {
    Json entry = with_location(Json::object({{"type", primitive.type()}, {"name", primitive.name}}),
                               primitive.location);
    entry["scope"] = primitive.scope;
    entry["declared_as"] = primitive.declared_as;
    entry["made"] = to_json(primitive.made);
    entry["used"] = to_json(primitive.used);
    entry["instances"] = to_json(primitive.instances);
    entry["phrasebook"] = primitive.row();
    entry["equivalent"] = plain(equivalent(primitive, phrasebook));
    entry["changes_behaviour"] = to_string(primitive.change());
    entry["reasons"] = Json::array();
    for (const Reason& reason : primitive.reasons) {
        entry["reasons"].push_back(
            with_location(Json::object({{"cause", to_string(reason.cause)},
                                        {"certain", reason.change == Change::yes},
                                        {"message", plain(reason.text)}}),
                          reason.location));
    }
    return entry;
}

Json to_json(const Hazard& hazard) {
    Json entry = with_location(Json::object({{"rule", hazard.rule->id}}), hazard.location);
    entry["message"] = plain(hazard.message);
    entry["remedy"] = hazard.rule->remedy;
    entry["lesson"] = hazard.rule->lesson;
    return entry;
}

Json to_json(const Conversion& conversion) {
    return with_location(Json::object({{"name", conversion.what},
                                       {"to", conversion.to},
                                       {"reason", plain(conversion.reason)}}),
                         conversion.location);
}

Json to_json(const Note& note) {
    return Json::object({{"file", note.path}, {"message", note.text}});
}

/// An array, an item to a line. As one Json value, a large tree's would outweigh the audit itself.
template <typename Item, typename Convert>
void append_member(std::string& text, std::string_view key, const std::vector<Item>& items,
                   Convert convert) {
    text += fmt::format(",\n  \"{}\": [", key);
    for (const Item& item : items) {
        text.append(&item == items.data() ? "\n    " : ",\n    ").append(json_text(convert(item)));
    }
    text += items.empty() ? "]" : "\n  ]";
}

}  // namespace

std::string audit_csv(const Inventory& inventory, const Phrasebook& phrasebook) {
    Csv table;
    table.byte_order_mark = true;
    table.rows.push_back({"entry", "type", "name", "scope", "file", "line", "made", "used",
                          "equivalent", "changes_behaviour", "message", "lesson"});
    for (const Primitive& primitive : inventory.primitives) {
        table.rows.push_back(
            {"primitive", std::string(primitive.type()), primitive.name, primitive.scope,
             primitive.location.file, std::to_string(primitive.location.line),
             list_locations(primitive.made), list_locations(primitive.used),
             plain(equivalent(primitive, phrasebook)), std::string(to_string(primitive.change())),
             plain(explain_all(primitive)), ""});
    }
    for (const Hazard& hazard : inventory.hazards) {
        table.rows.push_back({"hazard", std::string(hazard.rule->id), "", "", hazard.location.file,
                              std::to_string(hazard.location.line), "", "", "", "",
                              plain(hazard.message), std::string(hazard.rule->lesson)});
    }
    return format_csv(table);
}

std::string audit_json(const Inventory& inventory, const Phrasebook& phrasebook) {
    const Counts& counts = inventory.counts;
    const Json totals = Json::object({{"files", counts.files},
                                      {"lines", counts.lines},
                                      {"threads", counts.threads},
                                      {"multiple_waits", counts.multiple_waits},
                                      {"interlocked", counts.interlocked}});
    std::string text = fmt::format("{{\n  \"format\": 1,\n  \"counts\": {},\n  \"description\": {}",
                                   json_text(totals), json_text(inventory.description));
    const auto as_json = [](const auto& item) { return to_json(item); };
    append_member(text, "primitives", inventory.primitives,
                  [&](const Primitive& primitive) { return to_json(primitive, phrasebook); });
    append_member(text, "hazards", inventory.hazards, as_json);
    append_member(text, "conversions", inventory.conversions, as_json);
    append_member(text, "notes", inventory.notes, as_json);
    text += "\n}\n";
    return text;
}

Json audit_sarif(const Inventory& inventory, const std::string& prefix) {
    std::vector<SarifRule> described;
    for (const Rule* rule : rules::all()) {
        described.push_back({std::string(rule->id), std::string(rule->summary),
                             fmt::format("{} See: lockstep read {}", rule->remedy, rule->lesson)});
    }
    described.push_back({changes_rule,
                         "The plain C++17 form of this object would behave differently",
                         "Deal with the reason before you convert it. See: lockstep read 13"});

    const auto at = [&](const Location& location) {
        return SarifLocation{prefix + location.file, location.line};
    };
    std::vector<SarifResult> results;
    results.reserve(inventory.hazards.size());
    for (const Hazard& hazard : inventory.hazards) {
        results.push_back(
            {std::string(hazard.rule->id), "warning", plain(hazard.message), at(hazard.location)});
    }
    for (const Primitive& primitive : inventory.primitives) {
        if (primitive.change() == Change::yes) {
            results.push_back({changes_rule, "note",
                               fmt::format("{} ({}): {}", primitive.full_name(), primitive.type(),
                                           plain(explain_all(primitive))),
                               at(primitive.location)});
        }
    }
    return sarif_log(described, results);
}

}  // namespace lockstep
