// An example beside its twin. Within a part, two lines correspond if they use names from one row of
// the phrasebook, or say the same thing.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "examples/sources.hpp"
#include "site/site.hpp"
#include "source/c_tokens.hpp"
#include "text/highlight.hpp"

namespace lockstep::site {
namespace {

using Keys = std::set<std::string>;

/// `thread` and `wait` belong to the library after :: or a dot, and are otherwise variables.
bool could_be_api(const std::vector<CToken>& tokens, std::size_t at) {
    const std::string_view word = tokens[at].text;
    const std::string_view before = at > 0 ? tokens[at - 1].text : "";
    const bool is_call = at + 1 < tokens.size() && tokens[at + 1].text == "(";
    return before == "::" || ((before == "." || before == "->") && is_call) ||
           to_lower(word) != word || word[0] == '_' || word == "thread_local" || word == "volatile";
}

std::vector<Keys> keys_by_line(const SourcePart& part, const Phrasebook& phrasebook) {
    const std::string text = fmt::format("{}", fmt::join(part.lines, "\n"));
    const std::vector<CToken> tokens = tokenize_c(text);
    std::vector<Keys> keys(part.lines.size());
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const CToken& token = tokens[at];
        Keys& own = keys.at(token.line - 1);
        if (token.kind != CToken::Kind::word || token.directive != 0) continue;
        own.insert("same-" + sha256(trim(part.lines[token.line - 1])).substr(0, 8));
        if (!could_be_api(tokens, at)) continue;
        for (const PhrasebookRow* row : phrasebook.rows_naming(token.text)) own.insert(row->id);
    }
    return keys;
}

Keys all_of(const std::vector<Keys>& lines) {
    Keys all;
    for (const Keys& line : lines) all.insert(line.begin(), line.end());
    return all;
}

Keys in_both(const Keys& one, const Keys& other) {
    Keys both;
    std::set_intersection(one.begin(), one.end(), other.begin(), other.end(),
                          std::inserter(both, both.end()));
    return both;
}

/// C++ has no event, but the phrasebook says what to build one from. Lines of the twin that use
/// those things, and have no closer counterpart, stand for it.
void add_substitutes(const Keys& on_left, std::vector<Keys>& right, const Phrasebook& phrasebook) {
    const Keys on_right = all_of(right);
    for (const PhrasebookRow& lacked : phrasebook.rows) {
        if (on_left.count(lacked.id) == 0 || on_right.count(lacked.id) > 0) continue;
        const std::string advice = replace_all(replace_all(lacked.cpp, "`", " "), "\n", " ");
        Keys materials;
        for (const Keys& line : keys_by_line({"", "", 1, {advice}}, phrasebook)) {
            for (const std::string& key : line) {
                if (on_left.count(key) == 0) materials.insert(key);
            }
        }
        for (Keys& line : right) {
            if (!in_both(line, materials).empty()) line.insert(lacked.id);
        }
    }
}

std::string side_html(const SourcePart& part, const std::vector<Keys>& keys, const Keys& shared) {
    if (part.lines.empty()) return "";
    const std::vector<Line> lines = highlight(fmt::format("{}\n", fmt::join(part.lines, "\n")));
    std::string html;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Keys lit_by = in_both(keys[i], shared);
        html += source_line_html(lines[i], part.first_line + static_cast<int>(i),
                                 fmt::format("{}", fmt::join(lit_by, " ")));
    }
    return listing_html(part.file, html);
}

Json part_values(const LevelParts& part, const Phrasebook& phrasebook) {
    const std::vector<Keys> left = keys_by_line(part.win32, phrasebook);
    std::vector<Keys> right = keys_by_line(part.twin, phrasebook);
    add_substitutes(all_of(left), right, phrasebook);
    const Keys shared = in_both(all_of(left), all_of(right));
    Json values = {{"name", part.name}};
    values["sides"].push_back({{"listing_html", side_html(part.win32, left, shared)}});
    values["sides"].push_back({{"listing_html", side_html(part.twin, right, shared)}});
    for (const std::string& key : shared) {
        if (const PhrasebookRow* row = phrasebook.find(key)) {
            values["notes"].push_back({{"key", key},
                                       {"concept_html", markdown_html(row->concept_name)},
                                       {"differs_html", markdown_html(row->differs)}});
        }
    }
    return values;
}

}  // namespace

void add_twin_pages(Site& site) {
    for (const Module& module : site.modules) {
        for (const Example& example : module.examples) {
            Json values = {
                {"id", example.id}, {"title", example.title}, {"module", link_to(module)}};
            for (const LevelParts& part :
                 level_parts(split_into_parts(read_example_files(example.win32)),
                             split_into_parts(read_example_files(example.twin)))) {
                values["parts"].push_back(part_values(part, site.phrasebook));
            }
            site.add_page(page_name("example", example.id), "twins", "wide", values);
        }
    }
}

}  // namespace lockstep::site
