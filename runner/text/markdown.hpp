// Markdown as a tree, which the terminal and the site each render in their own way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

enum class Element {
    document,
    heading,
    paragraph,
    quote,
    bullets,
    numbers,
    item,
    rule,
    code_block,
    table,
    row,
    header_cell,
    cell,
    details,  ///< <details>; `text` is its summary
    text,
    line_break,
    emphasis,
    strong,
    code,
    link,
};

struct Node {
    Element element = Element::document;
    std::string text;    ///< of text, code and code_block
    std::string target;  ///< a link's address, or a code block's language
    std::string source;  ///< the file that a code block is an excerpt or a trace of
    int number = 0;      ///< a heading's level, or a numbered list's first number
    bool right_aligned = false;
    std::vector<Node> children;

    [[nodiscard]] bool is_inline() const { return element >= Element::text; }
};

/// CommonMark with tables. Comments vanish, <details> and <br> are understood, and any other HTML
/// stays text.
Node parse_markdown(std::string_view markdown);

/// The words of a node, without their markup.
std::string plain_text(const Node& node);

/// What a link to a heading has after its #, as on GitHub.
std::string anchor_for(std::string_view title);

}  // namespace lockstep
