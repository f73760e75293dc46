#pragma once

#include <string>
#include <vector>

#include "platform/full_screen.hpp"
#include "text/styled.hpp"

namespace lockstep::workbook {

/// A key and what it does: {"n", "next"}.
struct KeyLabel {
    std::string key;
    std::string meaning;
};

/// What is on the screen, as painted lines. Only the body scrolls.
struct Frame {
    std::vector<std::string> header;
    std::vector<std::string> body;
    Line status;
    std::vector<KeyLabel> keys;
};

/// Which part of a frame's body is in view.
struct Viewport {
    int top = 0;
    int height = 1;

    /// Follows the arrows, Page Up and Down, Home and End, j, k, Space and b. False for other keys.
    bool scroll(Key pressed);
    void reveal(int line);
};

/// Exactly `rows` lines, none wider than the look. Fits `viewport` to the room that is left.
std::vector<std::string> compose(const Frame& frame, Viewport& viewport, Look look, int rows);

/// The whole terminal, drawn a frame at a time.
class Screen {
public:
    Screen();

    [[nodiscard]] Look look() const { return look_; }
    [[nodiscard]] int rows() const { return rows_; }

    void draw(const Frame& frame, Viewport& viewport);

    /// Waits a moment for a key. A change of size arrives as key::redraw.
    Key next_key();

    /// Waits for as long as it takes.
    Key wait_for_key();

private:
    bool measure();

    FullScreen terminal_;
    Look look_;
    int rows_ = 0;
    std::vector<std::string> shown_;
};

/// Whether the key leaves a view: q, Escape, Ctrl-C, or the end of the terminal.
bool is_leaving(Key pressed);

}  // namespace lockstep::workbook
