#include "text/styled.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/unicode.hpp"
#include "text/layout.hpp"

namespace lockstep {
namespace {

/// Only the terminal's own sixteen colours, which suit its background whatever that is.
std::string_view parameters_of(Ink ink) {
    switch (ink) {
        case Ink::dim:
        case Ink::comment:
            return "2";
        case Ink::bold:
            return "1";
        case Ink::italic:
            return "3";
        case Ink::heading:
            return "1;34";
        case Ink::link:
            return "4";
        case Ink::code:
        case Ink::type:
            return "36";
        case Ink::keyword:
        case Ink::directive:
            return "35";
        case Ink::call:
            return "34";
        case Ink::string:
        case Ink::good:
            return "32";
        case Ink::number:
        case Ink::warning:
            return "33";
        case Ink::bad:
            return "31";
        case Ink::selected:
            return "7";
        default:
            return "";
    }
}

struct Glyph {
    std::string text;
    Ink ink;
    int width;
};

std::vector<Glyph> glyphs_of(const Line& line) {
    std::vector<Glyph> glyphs;
    for (const Span& span : line) {
        const std::string safe = terminal_safe(span.text);
        for (std::string_view rest = safe; !rest.empty();) {
            const char32_t code_point = take_code_point(rest);
            std::string text;
            append_utf8(text, code_point == '\t' ? U' ' : code_point);
            glyphs.push_back({text, span.ink, static_cast<int>(display_width(text))});
        }
    }
    return glyphs;
}

/// The end of the longest run from `start` that fits and holds no newline. Even a glyph that is
/// too wide counts as fitting alone, so that the caller always gets somewhere.
std::size_t fitting_end(const std::vector<Glyph>& glyphs, std::size_t start, int width) {
    std::size_t end = start;
    for (int used = 0; end < glyphs.size() && glyphs[end].text != "\n"; ++end) {
        used += glyphs[end].width;
        if (used > width && end > start) {
            break;
        }
    }
    return end;
}

std::vector<Line> break_lines(const Line& line, int width, bool at_spaces) {
    const std::vector<Glyph> glyphs = glyphs_of(line);
    const auto is_gap = [&](std::size_t at) {
        return at == glyphs.size() || glyphs[at].text == "\n" ||
               (at_spaces && glyphs[at].text == " ");
    };
    std::vector<Line> lines;
    std::size_t start = 0;
    do {
        std::size_t end = fitting_end(glyphs, start, width);
        std::size_t gap = end;
        while (gap > start && !is_gap(gap)) {
            --gap;
        }
        end = gap > start ? gap : end;
        Line& piece = lines.emplace_back();
        for (; start < end; ++start) {
            append(piece, glyphs[start].text, glyphs[start].ink);
        }
        start += is_gap(end) ? 1 : 0;
    } while (start < glyphs.size());
    return lines;
}

}  // namespace

void append(Line& line, std::string_view text, Ink ink) {
    if (text.empty()) {
        return;
    }
    if (!line.empty() && line.back().ink == ink) {
        line.back().text += text;
    } else {
        line.push_back({std::string(text), ink});
    }
}

void append(Line& line, const Line& more) {
    for (const Span& span : more) {
        append(line, span.text, span.ink);
    }
}

std::string text_of(const Line& line) {
    std::string text;
    for (const Span& span : line) {
        text += span.text;
    }
    return text;
}

int width_of(const Line& line) {
    return static_cast<int>(display_width(terminal_safe_line(text_of(line))));
}

Line padded(Line line, int width) {
    append(line, repeated(" ", width - width_of(line)));
    return line;
}

std::vector<Line> wrap(const Line& line, int width) {
    return break_lines(line, width, true);
}

std::vector<Line> chop(const Line& line, int width) {
    return break_lines(line, width, false);
}

std::vector<Line> prefixed(const std::vector<Line>& lines, const Line& first, const Line& rest) {
    std::vector<Line> result;
    for (const Line& line : lines) {
        result.push_back(result.empty() ? first : rest);
        append(result.back(), line);
    }
    return result;
}

std::string paint(std::string_view text, Ink ink, bool colour) {
    const std::string parameters(colour && !text.empty() ? parameters_of(ink) : "");
    if (parameters.empty()) return std::string(text);
    return "\x1b[" + parameters + "m" + std::string(text) + "\x1b[0m";
}

std::string paint_paragraph(std::string_view text, Ink ink, Look look) {
    std::string painted;
    for (const std::string& line : wrap(terminal_safe(text), look.width))
        painted += paint(line, ink, look.colour) + "\n";
    return painted;
}

std::string paint(const Line& line, bool colour) {
    std::string painted;
    for (const Span& span : line) painted += paint(terminal_safe_line(span.text), span.ink, colour);
    painted.erase(painted.find_last_not_of(' ') + 1);
    return painted;
}

std::vector<std::string> paint(const std::vector<Line>& lines, bool colour) {
    return mapped(lines, [&](const Line& line) { return paint(line, colour); });
}

std::string unpainted(std::string_view painted) {
    std::string text;
    for (std::size_t at = 0; at < painted.size(); ++at) {
        if (painted[at] == '\x1b') {
            at = std::min(painted.find('m', at), painted.size());
        } else {
            text += painted[at];
        }
    }
    return text;
}

std::string paint_text(const std::vector<Line>& lines, bool colour) {
    std::string text;
    for (const Line& line : lines) {
        text += paint(line, colour) + "\n";
    }
    return text;
}

std::string repeated(std::string_view text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) {
        result += text;
    }
    return result;
}

}  // namespace lockstep
