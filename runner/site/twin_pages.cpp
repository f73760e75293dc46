// An example beside its twin, part by part and then pair by pair.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "base/text.hpp"
#include "examples/pairs.hpp"
#include "examples/sources.hpp"
#include "site/site.hpp"
#include "text/highlight.hpp"

namespace lockstep::site {
namespace {

/// The number of the pair that a file's line is in, as text.
using PairKeys = std::map<std::pair<std::string, int>, std::string>;

std::string side_html(const SourcePart& part, const PairKeys& keys) {
    if (part.lines.empty()) return "";
    std::string html;
    int number = part.first_line;
    for (const Line& line : highlight(fmt::format("{}\n", fmt::join(part.lines, "\n")))) {
        const auto key = keys.find({part.file, number});
        html += source_line_html(line, number++, key == keys.end() ? "" : key->second);
    }
    return listing_html(part.file, html);
}

std::string lines_html(const std::vector<PairedLine>& lines) {
    std::string html;
    for (const PairedLine& line : lines)
        html += source_line_html(highlight(std::string(trim(line.text)) + "\n").at(0), line.number);
    return html;
}

Json example_values(const Site& site, const Example& example) {
    Json values = {{"id", example.id}, {"title", example.title}};
    PairKeys keys;
    for (const Pair& pair : pairs_of(site.course, example)) {
        const std::string key = std::to_string(values["pairs"].size() + 1);
        for (const auto* side : {&pair.win32, &pair.twin}) {
            for (const PairedLine& line : *side) keys[{line.file, line.number}] = key;
        }
        values["has_pairs"] = true;
        values["pairs"].push_back({{"key", key},
                                   {"win32_html", lines_html(pair.win32)},
                                   {"twin_html", lines_html(pair.twin)},
                                   {"note_html", markdown_html(pair.note)}});
    }
    for (const LevelParts& part : level_parts(split_into_parts(read_example_files(example.win32)),
                                              split_into_parts(read_example_files(example.twin)))) {
        Json sides = Json::array();
        for (const SourcePart* side : {&part.win32, &part.twin})
            sides.push_back({{"listing_html", side_html(*side, keys)}});
        values["parts"].push_back({{"name", part.name}, {"sides", sides}});
    }
    return values;
}

}  // namespace

void add_twin_pages(Site& site) {
    for (const Module& module : site.modules) {
        for (const Example& example : module.examples) {
            Json values = example_values(site, example);
            values["module"] = link_to(module);
            site.add_page(page_name("example", example.id), "twins", "wide", values);
        }
    }
}

}  // namespace lockstep::site
