#include "text/sarif.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/installation.hpp"

namespace lockstep {
namespace {

Json text(const std::string& words) {
    return Json::object({{"text", words}});
}

/// In a result's message, `[words](target)` would be a link.
Json message(const std::string& words) {
    return text(replace_all(replace_all(words, "[", "\\["), "]", "\\]"));
}

Json to_json(const SarifLocation& place) {
    const int line = std::max(place.line, 1);
    Json location = Json::object(
        {{"physicalLocation",
          Json::object({{"artifactLocation", Json::object({{"uri", percent_encode(place.file)}})},
                        {"region", Json::object({{"startLine", line}, {"endLine", line}})}})}});
    if (place.width > 0) {
        Json& region = location["physicalLocation"]["region"];
        region["startColumn"] = 1;
        region["endColumn"] = place.width + 1;
    }
    if (!place.message.empty()) location["message"] = message(place.message);
    return location;
}

Json to_code_flow(const std::vector<SarifLocation>& flow) {
    std::vector<std::string> names;
    Json threads = Json::array();
    int order = 0;
    for (const SarifLocation& step : flow) {
        const auto index = static_cast<std::size_t>(
            std::find(names.begin(), names.end(), step.thread) - names.begin());
        if (index == names.size()) {
            names.push_back(step.thread);
            threads.push_back(Json::object({{"id", step.thread}, {"locations", Json::array()}}));
        }
        threads[index]["locations"].push_back(
            Json::object({{"location", to_json(step)}, {"executionOrder", ++order}}));
    }
    return Json::object({{"threadFlows", threads}});
}

Json rule_json(const SarifRule& rule) {
    return {{"id", rule.id},
            {"shortDescription", text(rule.summary)},
            {"fullDescription", text(rule.summary)},
            {"help", text(rule.help)}};
}

Json result_json(const SarifResult& result) {
    Json entry = Json::object({{"ruleId", result.rule},
                               {"level", result.level},
                               {"message", message(result.message)},
                               {"locations", Json::array({to_json(result.location)})}});
    if (!result.flow.empty()) entry["codeFlows"] = Json::array({to_code_flow(result.flow)});
    return entry;
}

}  // namespace

Json sarif_log(const std::vector<SarifRule>& rules, const std::vector<SarifResult>& results) {
    const Json driver = {
        {"name", "Lockstep"}, {"version", lockstep_version()}, {"rules", mapped(rules, rule_json)}};
    const Json run = {{"tool", {{"driver", driver}}}, {"results", mapped(results, result_json)}};
    return Json::object({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                         {"version", "2.1.0"},
                         {"runs", Json::array({run})}});
}

}  // namespace lockstep
