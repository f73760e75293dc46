#include "workbook/screen/screen.hpp"

#include <algorithm>

#include "platform/terminal.hpp"
#include "text/layout.hpp"

namespace lockstep::workbook {
namespace {

constexpr std::chrono::milliseconds tick{80};

/// A label is never split between two lines.
std::vector<Line> key_lines(const std::vector<KeyLabel>& keys, int width) {
    std::vector<Line> lines;
    for (const KeyLabel& label : keys) {
        const Line item{{label.key, Ink::heading}, {" " + label.meaning + "  "}};
        if (lines.empty() || width_of(lines.back()) + width_of(item) - 2 > width) {
            lines.emplace_back();
        }
        append(lines.back(), item);
    }
    return lines;
}

Line rule_with_position(const Viewport& viewport, int length, int width) {
    const int below = length - viewport.top - viewport.height;
    const std::string label = below > 0          ? " ↓ " + std::to_string(below) + " more "
                              : viewport.top > 0 ? " end "
                                                 : "";
    return {{repeated("─", width - width_of({{label}}) - 2) + label + "──", Ink::dim}};
}

}  // namespace

bool Viewport::scroll(Key pressed) {
    constexpr int far = 1'000'000;
    switch (pressed) {
        case key::down:
        case 'j':
            top += 1;
            return true;
        case key::up:
        case 'k':
            top -= 1;
            return true;
        case key::page_down:
        case ' ':
            top += std::max(1, height - 1);
            return true;
        case key::page_up:
        case 'b':
            top -= std::max(1, height - 1);
            return true;
        case key::home:
        case 'g':
            top = 0;
            return true;
        case key::end:
        case 'G':
            top = far;
            return true;
        default:
            return false;
    }
}

void Viewport::reveal(int line) {
    top = std::clamp(top, line - height + 1, line);
}

std::vector<std::string> compose(const Frame& frame, Viewport& viewport, Look look, int rows) {
    std::vector<Line> footer;
    if (!frame.status.empty()) {
        footer = wrap(frame.status, look.width);
    }
    append(footer, key_lines(frame.keys, look.width));

    const int length = static_cast<int>(frame.body.size());
    viewport.height = std::max(1, rows - static_cast<int>(frame.header.size() + footer.size()) - 1);
    viewport.top = std::clamp(viewport.top, 0, std::max(0, length - viewport.height));
    footer.insert(footer.begin(), rule_with_position(viewport, length, look.width));

    std::vector<std::string> lines = frame.header;
    for (int line = viewport.top; line < viewport.top + viewport.height; ++line) {
        lines.push_back(line < length ? frame.body[line] : "");
    }
    for (const Line& line : footer) {
        lines.push_back(paint(line, look.colour));
    }
    lines.resize(rows);
    for (std::string& line : lines) {
        line = truncate(line, look.width);
    }
    return lines;
}

Screen::Screen() {
    look_.colour = use_colour();
    measure();
}

void Screen::draw(const Frame& frame, Viewport& viewport) {
    std::vector<std::string> lines = compose(frame, viewport, look_, rows_);
    std::string changes;
    for (std::size_t row = 0; row < lines.size(); ++row) {
        if (row >= shown_.size() || lines[row] != shown_[row]) {
            changes += "\x1b[" + std::to_string(row + 1) + ";1H\x1b[0m\x1b[2K" + lines[row];
        }
    }
    terminal_.write(changes);
    shown_ = std::move(lines);
}

Key Screen::next_key() {
    const Key pressed = terminal_.read_key(tick);
    if (measure() || pressed == key::redraw) {
        shown_.clear();
        return pressed == key::none ? key::redraw : pressed;
    }
    return pressed;
}

Key Screen::wait_for_key() {
    Key pressed = key::none;
    while (pressed == key::none) {
        pressed = next_key();
    }
    return pressed;
}

/// Says whether the size has changed.
bool Screen::measure() {
    const TerminalSize size = terminal_size().value_or(TerminalSize{80, 24});
    const bool changed = size.columns != look_.width || size.rows != rows_;
    look_.width = size.columns;
    rows_ = size.rows;
    return changed;
}

bool is_leaving(Key pressed) {
    return pressed == 'q' || pressed == key::escape || pressed == key::interrupt ||
           pressed == key::closed;
}

}  // namespace lockstep::workbook
