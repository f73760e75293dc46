#include "workbook/play/play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "platform/terminal.hpp"
#include "text/console.hpp"
#include "workbook/study/study.hpp"

namespace lockstep::workbook {
namespace {

Game game_of(const Exercise& exercise, const PlayRequest& request) {
    const std::optional<Workspace> workspace = Workspace::here();
    fs::path file = request.submission;
    if (file.empty()) file = workspace ? workspace->file_of(exercise) : fs::u8path(exercise.file);
    if (request.submission.empty() && !is_file(file)) {
        throw Error("there is no " + exercise.file + " here; name it with --submission PATH");
    }
    return Game::of_attempt(exercise, file, request.only_check);
}

/// An id wins over a file of the same name, and a puzzle over an exercise unless asked for.
Game open_game(const Course& course, const PlayRequest& request) {
    const std::string& target = request.target;
    if (target.empty()) {
        if (!Workspace::here()) throw Error("name a puzzle, an exercise or a file to play");
        return game_of(require_study(course).choose(), request);
    }
    const bool wants_exercise = !request.submission.empty() || !request.only_check.empty();
    std::vector<std::string> puzzles;
    for (const Module& module : course.modules()) {
        for (const Puzzle& puzzle : module.puzzles) {
            if (puzzle.id == target && !wants_exercise) return Game::of_puzzle(puzzle);
            puzzles.push_back(puzzle.id);
        }
    }
    if (wants_exercise || course.has_exercise(target))
        return game_of(course.exercise(target), request);
    if (is_file(fs::u8path(target))) return Game::of_program(fs::u8path(target));
    std::vector<std::string> known = course.exercise_ids();
    append(known, puzzles);
    throw Error(
        "there is no puzzle, exercise or file \"" + target + "\"" +
        did_you_mean(target, known, fmt::format("; the puzzles are {}", fmt::join(puzzles, ", "))));
}

}  // namespace

void play(const Course& course, const PlayRequest& request, bool json) {
    if (request.show && request.moves)
        throw Error("--show chooses the moves itself, so leave out --moves");
    const Moves moves = parse_moves(request.moves.value_or(""));
    Game game = open_game(course, request);
    if (!request.moves && !request.show && !json && is_terminal(Stream::input) &&
        is_terminal(Stream::output)) {
        Screen screen;
        return play_on_screen(screen, game);
    }
    const std::optional<GameState> state = request.show ? game.failure() : game.after(moves);
    if (!state) throw Error("no failing schedule was found that is short enough to play");
    if (json) return print_json(game_json(game, *state));
    print_lines(lay_out_game(game, *state, terminal_width()));
    if (request.show) print_lines({{}, {{"--moves " + to_string(state->moves_made()), Ink::dim}}});
}

}  // namespace lockstep::workbook
