#include "text/markdown.hpp"

#include <md4c.h>

#include <cctype>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lockstep {
namespace {

std::string text_of(const MD_ATTRIBUTE& attribute) {
    return attribute.size == 0 ? "" : std::string(attribute.text, attribute.size);
}

std::string decode_entity(std::string_view entity) {
    constexpr std::pair<std::string_view, std::string_view> named[] = {
        {"&amp;", "&"},   {"&lt;", "<"},    {"&gt;", ">"},    {"&quot;", "\""},
        {"&apos;", "'"},  {"&nbsp;", " "},  {"&mdash;", "—"}, {"&ndash;", "–"},
        {"&micro;", "µ"}, {"&times;", "×"}, {"&rarr;", "→"},  {"&larr;", "←"}};
    for (const auto& [name, text] : named) {
        if (entity == name) {
            return std::string(text);
        }
    }
    if (starts_with(entity, "&#")) {
        const bool hex = entity[2] == 'x' || entity[2] == 'X';
        const long code =
            std::strtol(std::string(entity.substr(hex ? 3 : 2)).c_str(), nullptr, hex ? 16 : 10);
        if (code >= ' ' && code <= '~') {
            return {static_cast<char>(code)};
        }
    }
    return std::string(entity);
}

/// What lies between `open` and `close`, or after `open` if it is never closed.
std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
    const std::size_t start = text.find(open);
    if (start == std::string_view::npos) {
        return {};
    }
    text.remove_prefix(start + open.size());
    return text.substr(0, text.find(close));
}

/// Turns md4c's events into a tree.
class TreeBuilder {
public:
    void enter_block(MD_BLOCKTYPE type, const void* detail) {
        static const std::map<MD_BLOCKTYPE, Element> without_detail{
            {MD_BLOCK_QUOTE, Element::quote}, {MD_BLOCK_UL, Element::bullets},
            {MD_BLOCK_LI, Element::item},     {MD_BLOCK_HR, Element::rule},
            {MD_BLOCK_P, Element::paragraph}, {MD_BLOCK_TABLE, Element::table},
            {MD_BLOCK_TR, Element::row}};
        switch (type) {
            case MD_BLOCK_OL:
                open(Element::numbers).number =
                    static_cast<int>(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
                break;
            case MD_BLOCK_H:
                open(Element::heading).number =
                    static_cast<int>(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level);
                break;
            case MD_BLOCK_CODE:
                open_code_block(*static_cast<const MD_BLOCK_CODE_DETAIL*>(detail));
                break;
            case MD_BLOCK_TH:
            case MD_BLOCK_TD:
                open(type == MD_BLOCK_TH ? Element::header_cell : Element::cell).right_aligned =
                    static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align == MD_ALIGN_RIGHT;
                break;
            default:
                in_html_block_ = type == MD_BLOCK_HTML;
                if (without_detail.count(type) != 0) open(without_detail.at(type));
        }
    }

    void leave_block(MD_BLOCKTYPE type) {
        if (type == MD_BLOCK_HTML) {
            in_html_block_ = false;
            add_html_block(std::exchange(html_, {}));
        } else if (type != MD_BLOCK_DOC && type != MD_BLOCK_THEAD && type != MD_BLOCK_TBODY) {
            close_details();
            close();
        }
    }

    void enter_span(MD_SPANTYPE type, const void* detail) {
        if (type == MD_SPAN_A) {
            open(Element::link).target =
                text_of(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
        } else if (type == MD_SPAN_CODE) {
            open(Element::code);
        } else {
            open(type == MD_SPAN_STRONG ? Element::strong : Element::emphasis);
        }
    }

    void add_text(MD_TEXTTYPE type, std::string_view text) {
        if (in_html_block_) {
            html_ += text;
        } else if (type == MD_TEXT_CODE) {
            open_.back().text += text;
        } else if (type == MD_TEXT_BR || (type == MD_TEXT_HTML && starts_with(text, "<br"))) {
            open(Element::line_break);
            close();
        } else if (type == MD_TEXT_SOFTBR) {
            add_words(" ");
        } else if (type == MD_TEXT_ENTITY) {
            add_words(decode_entity(text));
        } else if (type != MD_TEXT_NULLCHAR && !starts_with(text, "<!--")) {
            add_words(text);
        }
    }

    void close() {
        Node node = std::move(open_.back());
        open_.pop_back();
        open_.back().children.push_back(std::move(node));
    }

    Node finish() {
        close_details();
        return std::move(open_.front());
    }

private:
    Node& open(Element element) {
        open_.emplace_back().element = element;
        return open_.back();
    }

    void open_code_block(const MD_BLOCK_CODE_DETAIL& detail) {
        Node& block = open(Element::code_block);
        block.target = text_of(detail.lang);
        block.source = std::exchange(next_source_, {});
    }

    /// md4c knows nothing of <details>, so one may still be open when its container ends.
    void close_details() {
        while (open_.back().element == Element::details) {
            close();
        }
    }

    void add_words(std::string_view words) {
        open(Element::text).text = words;
        close();
    }

    void add_paragraph(std::string_view words) {
        if (!trim(words).empty()) {
            open(Element::paragraph);
            add_words(trim(words));
            close();
        }
    }

    void add_html_block(const std::string& block) {
        const std::string_view html = trim(block);
        if (starts_with(html, "<!--")) {
            const std::string_view note = trim(between(html, "<!--", "-->"));
            if (starts_with(note, "excerpt:") || starts_with(note, "trace:")) {
                next_source_ = split(trim(note.substr(note.find(':') + 1)), ' ').front();
            }
        } else if (starts_with(html, "<details")) {
            open(Element::details).text = between(html, "<summary>", "</summary>");
            add_paragraph(between(html, "</summary>", "</details>"));
        } else if (html != "</details>") {
            add_paragraph(html);
        }
        if (ends_with(html, "</details>") && open_.back().element == Element::details) {
            close();
        }
    }

    std::vector<Node> open_{1};
    bool in_html_block_ = false;
    std::string html_;
    std::string next_source_;
};

TreeBuilder& builder(void* data) {
    return *static_cast<TreeBuilder*>(data);
}

}  // namespace

Node parse_markdown(std::string_view markdown) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* data) {
        builder(data).enter_block(type, detail);
        return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void*, void* data) {
        builder(data).leave_block(type);
        return 0;
    };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* data) {
        builder(data).enter_span(type, detail);
        return 0;
    };
    parser.leave_span = [](MD_SPANTYPE, void*, void* data) {
        builder(data).close();
        return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* data) {
        builder(data).add_text(type, {text, size});
        return 0;
    };
    TreeBuilder tree;
    if (md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &tree) != 0) {
        throw Error("there is not enough memory to read the Markdown");
    }
    return tree.finish();
}

std::string plain_text(const Node& node) {
    std::string text = node.element == Element::line_break ? " " : node.text;
    for (const Node& child : node.children) {
        text += plain_text(child);
    }
    return text;
}

std::string anchor_for(std::string_view title) {
    std::string anchor;
    for (const char c : to_lower(title)) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isalnum(byte) != 0 || byte >= 0x80 || c == '-' || c == '_') anchor += c;
        if (c == ' ') anchor += '-';
    }
    return anchor;
}

}  // namespace lockstep
