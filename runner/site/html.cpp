#include "site/html.hpp"

#include <map>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "text/highlight.hpp"

namespace lockstep::site {
namespace {

std::string wrapped(const std::string& tag, const std::string& content_html,
                    const std::string& attributes_html = "") {
    return "<" + tag + attributes_html + ">" + content_html + "</" + tag + ">";
}

std::string line_html(const Line& line) {
    static const std::map<Ink, std::string> classes{
        {Ink::keyword, "keyword"},    {Ink::type, "type"},     {Ink::call, "call"},
        {Ink::string, "string"},      {Ink::number, "number"}, {Ink::comment, "comment"},
        {Ink::directive, "directive"}};
    std::string html;
    for (const Span& span : line) {
        const auto name = classes.find(span.ink);
        html += name == classes.end()
                    ? escape_html(span.text)
                    : wrapped("span", escape_html(span.text), " class=\"" + name->second + "\"");
    }
    return html;
}

std::string figure(std::string_view caption, const std::string& content_html) {
    const std::string caption_html =
        caption.empty() ? "" : wrapped("figcaption", escape_html(caption));
    return wrapped("figure", caption_html + content_html, R"( class="listing")") + "\n";
}

class Renderer {
public:
    explicit Renderer(const LinkResolver& resolve) : resolve_(resolve) {}

    std::string children(const Node& parent) {
        std::string html;
        for (const Node& child : parent.children) {
            html += render(child) + (child.is_inline() ? "" : "\n");
        }
        return html;
    }

    std::vector<Heading> headings;

private:
    std::string render(const Node& node) {
        static const std::map<Element, std::string> plain_tags{
            {Element::paragraph, "p"},  {Element::quote, "blockquote"}, {Element::bullets, "ul"},
            {Element::item, "li"},      {Element::row, "tr"},           {Element::emphasis, "em"},
            {Element::strong, "strong"}};
        switch (node.element) {
            case Element::text:
                return escape_html(node.text);
            case Element::code:
                return code(node);
            case Element::line_break:
                return "<br>";
            case Element::rule:
                return "<hr>";
            case Element::link:
                return link(node);
            case Element::heading:
                return heading(node);
            case Element::code_block:
                return code_block(node);
            case Element::numbers:
                return wrapped("ol", children(node),
                               " start=\"" + std::to_string(node.number) + "\"");
            case Element::details:
                return wrapped("details",
                               wrapped("summary", markdown_html(node.text)) + children(node));
            case Element::table:
                return wrapped("div", wrapped("table", children(node)),
                               R"( class="scroll" tabindex="0")");
            case Element::header_cell:
            case Element::cell:
                return wrapped(node.element == Element::cell ? "td" : "th", children(node),
                               node.right_aligned ? R"( class="right")" : "");
            default:
                return wrapped(plain_tags.at(node.element), children(node));
        }
    }

    std::string code(const Node& node) {
        const std::string html = wrapped("code", escape_html(node.text));
        const bool is_command = resolve_ && !is_in_link_ && starts_with(node.text, "lockstep ");
        return is_command ? linked(resolve_(node.text), html) : html;
    }

    static std::string linked(const std::string& address, const std::string& content_html) {
        if (address.empty()) return content_html;
        return wrapped("a", content_html, " href=\"" + escape_html(address) + "\"");
    }

    std::string link(const Node& node) {
        std::string address = node.target;
        if (!starts_with(address, "https://") && !starts_with(address, "http://") &&
            !starts_with(address, "#")) {
            address = resolve_ ? resolve_(address) : "";
        }
        is_in_link_ = true;
        const std::string content_html = children(node);
        is_in_link_ = false;
        return linked(address, content_html);
    }

    std::string heading(const Node& node) {
        std::string anchor = anchor_for(plain_text(node));
        if (const int earlier = anchors_[anchor]++; earlier > 0) {
            anchor += "-" + std::to_string(earlier);
        }
        headings.push_back({node.number, anchor, plain_text(node)});
        return wrapped("h" + std::to_string(node.number), children(node),
                       " id=\"" + escape_html(anchor) + "\"");
    }

    static std::string code_block(const Node& node) {
        std::string html;
        for (const Line& line : highlight(node.text, node.target)) {
            html += line_html(line) + "\n";
        }
        return figure(node.source, wrapped("pre", html, R"( tabindex="0")"));
    }

    const LinkResolver& resolve_;
    std::map<std::string, int> anchors_;
    bool is_in_link_ = false;
};

}  // namespace

RenderedMarkdown render_html(const Node& document, const LinkResolver& resolve) {
    Renderer renderer(resolve);
    std::string html = renderer.children(document);
    return {std::move(html), std::move(renderer.headings)};
}

std::string markdown_html(std::string_view markdown, const LinkResolver& resolve) {
    const Node document = parse_markdown(markdown);
    const bool one_paragraph =
        document.children.size() == 1 && document.children[0].element == Element::paragraph;
    return render_html(one_paragraph ? document.children[0] : document, resolve).html;
}

std::string source_line_html(const Line& line, int number, std::string_view keys) {
    return wrapped("div", line_html(line),
                   R"( class="line" data-line=")" + std::to_string(number) + "\"" +
                       (keys.empty() ? "" : " data-keys=\"" + escape_html(keys) + "\""));
}

std::string listing_html(std::string_view caption, std::string_view lines_html) {
    return figure(caption,
                  wrapped("div", std::string(lines_html), R"( class="lines" tabindex="0")"));
}

std::string file_listing_html(std::string_view name, std::string_view source) {
    std::string html;
    int number = 0;
    for (const Line& line : highlight(source, name.substr(name.rfind('.') + 1))) {
        html += source_line_html(line, ++number);
    }
    return listing_html(name, html);
}

}  // namespace lockstep::site
