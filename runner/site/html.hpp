// Pieces of HTML. Every parameter is text and is escaped, unless its name ends in `_html`.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "text/markdown.hpp"
#include "text/styled.hpp"

namespace lockstep::site {

/// Where a link's relative target is in the site, or the page about a command such as "lockstep
/// quiz 05"; empty if it is not there.
using LinkResolver = std::function<std::string(const std::string& target)>;

struct Heading {
    int level = 0;
    std::string anchor;
    std::string text;
};

struct RenderedMarkdown {
    std::string html;
    std::vector<Heading> headings;
};

/// Headings get the anchors that forges give them. A link that leads neither to the web nor into
/// the site becomes plain text.
RenderedMarkdown render_html(const Node& document, const LinkResolver& resolve = {});

/// The same for a short text. A single paragraph comes without its <p>.
std::string markdown_html(std::string_view markdown, const LinkResolver& resolve = {});

/// A numbered line. book.js lights together the lines that have the same `keys`.
std::string source_line_html(const Line& line, int number, std::string_view keys = "");

/// A captioned block of such lines.
std::string listing_html(std::string_view caption, std::string_view lines_html);
std::string file_listing_html(std::string_view name, std::string_view source);

}  // namespace lockstep::site
