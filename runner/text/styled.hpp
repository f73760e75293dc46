// Text that knows its colours, so that it can be measured and wrapped before it becomes escape
// sequences or HTML.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/lists.hpp"

namespace lockstep {

enum class Ink {
    plain,
    dim,
    bold,
    italic,
    heading,
    code,
    link,
    keyword,
    type,
    call,
    string,
    number,
    comment,
    directive,
    good,
    bad,
    warning,
    selected,
};

struct Span {
    std::string text;
    Ink ink = Ink::plain;
};

using Line = std::vector<Span>;

/// What the terminal can show.
struct Look {
    int width = 80;
    bool colour = false;
};

/// Adds text, joining it to the last span if that has the same ink.
void append(Line& line, std::string_view text, Ink ink = Ink::plain);
void append(Line& line, const Line& more);

std::string text_of(const Line& line);

/// In terminal columns.
int width_of(const Line& line);

/// `line` with spaces added up to `width`.
Line padded(Line line, int width);

/// Breaks at spaces and at '\n', and inside a word only when the word fits on no line.
std::vector<Line> wrap(const Line& line, int width);

/// Breaks exactly at `width`, keeping every space: for code.
std::vector<Line> chop(const Line& line, int width);

/// `lines` with `first` before the first of them and `rest` before the others.
std::vector<Line> prefixed(const std::vector<Line>& lines, const Line& first, const Line& rest);

/// Ready to print. Control characters in the text are shown, never obeyed.
std::string paint(const Line& line, bool colour);
std::vector<std::string> paint(const std::vector<Line>& lines, bool colour);

/// `text` in that ink, or as it is without `colour`. The caller has made it safe.
std::string paint(std::string_view text, Ink ink, bool colour);

/// Any text, made safe, wrapped and painted, with a newline after each line.
std::string paint_paragraph(std::string_view text, Ink ink, Look look);

/// A painted line without its colours.
std::string unpainted(std::string_view painted);

/// The lines as one text, each with its newline.
std::string paint_text(const std::vector<Line>& lines, bool colour);

std::string repeated(std::string_view text, int times);

}  // namespace lockstep
