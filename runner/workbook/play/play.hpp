// Being the scheduler in a terminal.
#pragma once

#include "base/json.hpp"
#include "checking/game.hpp"
#include "course/course.hpp"
#include "workbook/screen/screen.hpp"

namespace lockstep::workbook {

struct PlayRequest {
    std::string target;  ///< a puzzle, an exercise or a file; empty for the current exercise
    std::optional<std::string> moves;
    bool show = false;  ///< print a schedule that fails
    fs::path submission;
    std::string only_check;
};

/// On the whole terminal or, given moves or no terminal, by printing one state.
void play(const Course& course, const PlayRequest& request, bool json);

/// The parts of a state, each of which fits `width` if it can.
std::vector<Line> lay_out_threads(const Position& position, int width);
/// Those whose state was another `before` stand out.
std::vector<Line> lay_out_objects(const Position& position, const Position& before, int width);
std::vector<Line> lay_out_moves(const Position& position, int selected = -1);
std::vector<Line> lay_out_history(const GameState& state, int width);
std::vector<Line> lay_out_ending(const Game& game, const Position& position, int width);

/// All of them, for `play --moves`.
std::vector<Line> lay_out_game(const Game& game, const GameState& state, int width);
Json game_json(const Game& game, const GameState& state);

/// Returns when the learner leaves.
void play_on_screen(Screen& screen, Game& game);

}  // namespace lockstep::workbook
