// Being the scheduler in a terminal.
#pragma once

#include "base/json.hpp"
#include "checking/game.hpp"
#include "workbook/screen/screen.hpp"

namespace lockstep::workbook {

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
