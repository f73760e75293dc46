#include <algorithm>
#include <charconv>

#include "authoring/verify/plan.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "text/markdown.hpp"

namespace lockstep::verify {
namespace {

void collect(const Node& node, Element element, std::vector<const Node*>& found) {
    if (node.element == element) found.push_back(&node);
    for (const Node& child : node.children) collect(child, element, found);
}

bool has_anchor(const fs::path& markdown, const std::string& anchor) {
    const Node document = parse_markdown(read_text_file(markdown));
    std::vector<const Node*> headings;
    collect(document, Element::heading, headings);
    return std::any_of(headings.begin(), headings.end(), [&](const Node* heading) {
        return anchor_for(plain_text(*heading)) == anchor;
    });
}

std::string percent_decoded(std::string_view text) {
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        int byte = static_cast<unsigned char>(text[i]);
        if (text[i] == '%' && i + 2 < text.size()) {
            std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16);
            i += 2;
        }
        out += static_cast<char>(byte);
    }
    return out;
}

}  // namespace

void check_links(const fs::path& markdown, Notes& notes) {
    const std::string text = read_text_file(markdown);
    const Node document = parse_markdown(text);
    std::vector<const Node*> links;
    collect(document, Element::link, links);
    for (const Node* link : links) {
        const std::string& target = link->target;
        if (contains(target, "://") || starts_with(target, "mailto:")) continue;
        const std::size_t hash = std::min(target.find('#'), target.size());
        const fs::path file = hash == 0 ? markdown
                                        : markdown.parent_path() /
                                              fs::u8path(percent_decoded(target.substr(0, hash)));
        const int line = line_holding(text, target);
        if (!is_file(file) && !is_folder(file)) {
            notes.problem_at(line, "the link to " + target + " leads to no file");
        } else if (hash < target.size() && file.extension() == ".md" &&
                   !has_anchor(file, percent_decoded(target.substr(hash + 1)))) {
            notes.problem_at(line, "the link to " + target + " leads to no heading");
        }
    }
}

}  // namespace lockstep::verify
