#include "text/terminal_markdown.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "text/highlight.hpp"
#include "text/markdown.hpp"
#include "text/table.hpp"

namespace lockstep {
namespace {

/// Longer lines of prose are hard to follow, however wide the terminal is.
constexpr int widest_prose = 96;

class Layout {
public:
    /// The children of `parent`, with a blank line between blocks unless they are in a tight list.
    std::vector<Line> blocks(const Node& parent, int width) {
        const bool tight = !parent.children.empty() && parent.children.front().is_inline();
        std::vector<Line> lines;
        Line run;
        const auto end_run = [&] {
            if (!run.empty()) {
                append(lines, wrap(run, std::min(width, widest_prose)));
            }
            run.clear();
        };
        for (const Node& child : parent.children) {
            if (child.is_inline()) {
                add_inline(run, child, Ink::plain);
                continue;
            }
            end_run();
            if (!lines.empty() && !tight) {
                lines.emplace_back();
            }
            append(lines, block(child, width));
        }
        end_run();
        return lines;
    }

    [[nodiscard]] std::vector<Line> addresses() const {
        std::vector<Line> lines;
        lines.reserve(addresses_.size());
        for (std::size_t i = 0; i < addresses_.size(); ++i) {
            lines.push_back({{"[" + std::to_string(i + 1) + "] " + addresses_[i], Ink::dim}});
        }
        return lines;
    }

private:
    std::vector<Line> block(const Node& node, int width) {
        switch (node.element) {
            case Element::heading:
                return heading(node, width);
            case Element::quote:
                return prefixed(blocks(node, width - 2), {{"│ ", Ink::dim}}, {{"│ ", Ink::dim}});
            case Element::details:
                return details(node, width);
            case Element::bullets:
            case Element::numbers:
                return list(node, width);
            case Element::rule:
                return {{{repeated("─", std::min(width, widest_prose)), Ink::dim}}};
            case Element::code_block:
                return code_block(node, width);
            case Element::table:
                return table(node, width);
            default:
                return blocks(node, width);
        }
    }

    std::vector<Line> heading(const Node& node, int width) {
        const Line title = inlines(node, node.number <= 2 ? Ink::heading : Ink::bold);
        std::vector<Line> lines = wrap(title, width);
        if (node.number <= 2) {
            const int length = std::min(width, width_of(title));
            lines.push_back({{repeated(node.number == 1 ? "═" : "─", length), Ink::heading}});
        }
        return lines;
    }

    std::vector<Line> details(const Node& node, int width) {
        std::vector<Line> lines = wrap({{node.text, Ink::bold}}, width);
        append(lines, prefixed(blocks(node, width - 2), {{"  "}}, {{"  "}}));
        return lines;
    }

    std::vector<Line> list(const Node& node, int width) {
        std::vector<Line> lines;
        int number = node.number;
        for (const Node& item : node.children) {
            const bool loose = !item.children.empty() && !item.children.front().is_inline();
            if (loose && !lines.empty()) {
                lines.emplace_back();
            }
            const Line marker{
                {node.element == Element::bullets ? "• " : std::to_string(number++) + ". ",
                 Ink::heading}};
            const int indent = width_of(marker);
            append(lines, prefixed(blocks(item, width - indent), marker, padded({}, indent)));
        }
        return lines;
    }

    static std::vector<Line> code_block(const Node& node, int width) {
        std::vector<Line> lines;
        if (!node.source.empty()) {
            append(lines, prefixed(chop({{node.source, Ink::dim}}, width - 2), {{"┌ ", Ink::dim}},
                                   {{"│ ", Ink::dim}}));
        }
        for (const Line& line : highlight(node.text, node.target)) {
            append(lines, prefixed(chop(line, width - 2), {{"│ ", Ink::dim}}, {{"↪ ", Ink::dim}}));
        }
        return lines;
    }

    std::vector<Line> table(const Node& node, int width) {
        Table table;
        table.right_aligned = mapped(node.children.front().children, &Node::right_aligned);
        for (const Node& row : node.children) {
            std::vector<Line>& cells = table.rows.emplace_back();
            for (const Node& cell : row.children) {
                cells.push_back(
                    inlines(cell, cell.element == Element::header_cell ? Ink::bold : Ink::plain));
            }
            cells.resize(table.right_aligned.size());
        }
        return lay_out_table(table, width);
    }

    Line inlines(const Node& parent, Ink ink) {
        Line line;
        for (const Node& child : parent.children) {
            add_inline(line, child, ink);
        }
        return line;
    }

    void add_inline(Line& line, const Node& node, Ink ink) {
        switch (node.element) {
            case Element::line_break:
                return append(line, "\n");
            case Element::emphasis:
                return append(line, inlines(node, Ink::italic));
            case Element::strong:
                return append(line, inlines(node, Ink::bold));
            case Element::code:
                return append(line, node.text, ink == Ink::heading ? ink : Ink::code);
            case Element::link:
                return add_link(line, node, ink);
            default:
                return append(line, node.text, ink);
        }
    }

    void add_link(Line& line, const Node& node, Ink ink) {
        const bool on_the_web = starts_with(node.target, "http");
        append(line, inlines(node, on_the_web ? Ink::link : ink));
        if (!on_the_web || plain_text(node) == node.target) {
            return;
        }
        auto known = std::find(addresses_.begin(), addresses_.end(), node.target);
        if (known == addresses_.end()) {
            known = addresses_.insert(known, node.target);
        }
        append(line, "[" + std::to_string(known - addresses_.begin() + 1) + "]", Ink::dim);
    }

    std::vector<std::string> addresses_;
};

}  // namespace

std::vector<Line> lay_out_markdown(std::string_view markdown, int width) {
    Layout layout;
    std::vector<Line> lines = layout.blocks(parse_markdown(markdown), width);
    if (const std::vector<Line> addresses = layout.addresses(); !addresses.empty()) {
        lines.emplace_back();
        append(lines, addresses);
    }
    return lines;
}

std::vector<Line> lay_out_labelled(const Line& label, std::string_view markdown, int width) {
    const int indent = width_of(label);
    return prefixed(lay_out_markdown(markdown, width - indent), label, padded({}, indent));
}

std::vector<Line> lay_out_source(std::string_view source, int width) {
    constexpr int margin = 6;
    std::vector<Line> lines;
    int number = 0;
    for (const Line& line : highlight(source)) {
        const std::string label = std::to_string(++number) + " │ ";
        const std::string indent = repeated(" ", margin - width_of({{label}}));
        append(lines, prefixed(chop(line, width - margin), {{indent + label, Ink::dim}},
                               {{"    ↪ ", Ink::dim}}));
    }
    return lines;
}

}  // namespace lockstep
