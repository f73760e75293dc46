#include <algorithm>

#include "text/terminal_markdown.hpp"
#include "workbook/play/play.hpp"
#include "workbook/screen/pager.hpp"

namespace lockstep::workbook {
namespace {

class PlayScreen {
public:
    PlayScreen(Screen& screen, Game& game) : screen_(screen), game_(game), state_(game.after({})) {
        before_ = state_.position;
    }

    void run() {
        for (Key pressed = key::redraw; !is_leaving(pressed); pressed = screen_.wait_for_key()) {
            try {
                obey(pressed);
            } catch (const Error& failure) {
                notice_ = failure.what();
            }
            draw();
        }
    }

private:
    const std::vector<Position::Move>& moves() const { return state_.position.moves; }

    void obey(Key pressed) {
        if (pressed != key::redraw) notice_.clear();
        if (pressed >= '0' && pressed <= '9') return step_thread(pressed - '0');
        const int count = std::max(static_cast<int>(moves().size()), 1);
        switch (pressed) {
            case key::up:
            case key::down:
                selected_ = (selected_ + count + (pressed == key::down ? 1 : -1)) % count;
                return;
            case key::enter:
                if (!moves().empty()) make(moves()[selected_].move);
                return;
            case 'u':
            case key::left:
                return go_to(made_ == 0 ? 0 : made_ - 1);
            case key::right:
                return go_to(std::min(made_ + 1, line_.size()));
            case 'r':
                return go_to(0);
            case 's':
                return show_failure();
            case 'v':
                return show_source();
            case 'h':
                return page(screen_, [&](int width) { return lay_out_history(state_, width); });
            default:
                return;
        }
    }

    void step_thread(int thread) {
        const auto move = std::find_if(moves().begin(), moves().end(),
                                       [&](const auto& one) { return one.move.thread == thread; });
        if (move == moves().end())
            throw Error("Thread " + std::to_string(thread) + " cannot move.");
        make(move->move);
    }

    void make(const protocol::Move& move) {
        Moves line = state_.moves_made();
        line.push_back(move);
        arrive(game_.after(line));
        line_ = std::move(line);
    }

    void go_to(std::size_t made) {
        if (made == made_) return;
        arrive(game_.after({line_.begin(), line_.begin() + static_cast<std::ptrdiff_t>(made)}));
    }

    void arrive(GameState state) {
        before_ = std::exchange(state_, std::move(state)).position;
        made_ = state_.history.size();
        selected_ = 0;
    }

    void show_failure() {
        notice_ = "Searching…";
        draw();
        std::optional<GameState> failure = game_.failure();
        if (!failure) throw Error("No failing schedule was found that is short enough to play.");
        line_ = failure->moves_made();
        arrive(std::move(*failure));
        notice_ = "This schedule fails. Go through it with ← and →, or leave it at any move.";
    }

    void show_source() {
        page(screen_, [&](int width) {
            std::vector<Line> lines;
            for (const SourceFile& file : game_.sources()) {
                lines.push_back({{file.name, Ink::heading}});
                append(lines, lay_out_source(file.text, width));
            }
            return lines;
        });
    }

    void draw() {
        const Look look = screen_.look();
        const Line rule{{repeated("─", look.width), Ink::dim}};
        std::vector<Line> header{
            {{game_.title(), Ink::heading}, {"  move " + std::to_string(made_), Ink::dim}}};
        append(header, lay_out_markdown(game_.goal(), look.width));

        std::vector<Line> body{rule};
        append(body, lay_out_threads(state_.position, look.width));
        append(body, lay_out_objects(state_.position, before_, look.width));
        body.push_back(rule);
        const int selected_line = static_cast<int>(body.size()) + selected_;
        append(body, lay_out_moves(state_.position, selected_));
        append(body, lay_out_ending(game_, state_.position, look.width));
        // The latest of the history, in whatever room is left above the status and the keys.
        constexpr int footer_rows = 5;
        const std::vector<Line> history = lay_out_history(state_, look.width);
        const int room =
            screen_.rows() - static_cast<int>(header.size() + body.size()) - footer_rows;
        const int kept = std::clamp(room, 0, static_cast<int>(history.size()));
        if (kept > 0) body.push_back(rule);
        body.insert(body.end(), history.end() - kept, history.end());

        Line status;
        if (!notice_.empty()) {
            status = {{notice_, Ink::warning}};
        } else if (!moves().empty()) {
            status = {{"Press a thread's number, or choose with ↑ ↓ and Enter.", Ink::dim}};
        }
        viewport_.reveal(selected_line);
        screen_.draw({paint(header, look.colour),
                      paint(body, look.colour),
                      status,
                      {{"u", "undo"},
                       {"r", "restart"},
                       {"s", "show me"},
                       {"v", "source"},
                       {"h", "history"},
                       {"q", "close"}}},
                     viewport_);
    }

    Screen& screen_;
    Game& game_;
    GameState state_;
    Position before_;
    Moves line_;  ///< the moves made, and then those that were undone
    std::size_t made_ = 0;
    int selected_ = 0;
    Viewport viewport_{0, screen_.rows()};
    std::string notice_;
};

}  // namespace

void play_on_screen(Screen& screen, Game& game) {
    PlayScreen(screen, game).run();
}

}  // namespace lockstep::workbook
