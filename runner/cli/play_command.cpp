#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "platform/terminal.hpp"
#include "workbook/play/play.hpp"
#include "workbook/study/study.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

class PlayCommand : public Command {
public:
    PlayCommand() : Command("play", "Be the scheduler of a puzzle, a program or your exercise") {}

    void declare(Parameters& parameters) override {
        parameters.argument("TARGET", target_,
                            "A puzzle, an exercise or a file; by default, your current exercise");
        parameters.option("--moves", "1,2,1", moves_, "Make these moves, print the state and exit");
        parameters.flag("--show", show_, "Print a schedule that fails, and exit");
        parameters.option("--submission", "PATH", submission_, "For an exercise: the file to play");
        parameters.option("--only", "CHECK", only_check_, "For an exercise: the check to play");
    }

    int run(const Context& context) override {
        if (show_ && moves_) throw Error("--show chooses the moves itself, so leave out --moves");
        const Moves moves = parse_moves(moves_.value_or(""));
        Game game = open_game(context.course());
        if (!moves_ && !show_ && !context.json && is_terminal(Stream::input) &&
            is_terminal(Stream::output)) {
            workbook::Screen screen;
            workbook::play_on_screen(screen, game);
            return exit_pass;
        }
        const std::optional<GameState> state = show_ ? game.failure() : game.after(moves);
        if (!state) throw Error("no failing schedule was found that is short enough to play");
        if (context.json) {
            print_json(workbook::game_json(game, *state));
            return exit_pass;
        }
        print_lines(workbook::lay_out_game(game, *state, terminal_width()));
        if (show_) print_lines({{}, {{"--moves " + to_string(state->moves_made()), Ink::dim}}});
        return exit_pass;
    }

private:
    /// An id wins over a file of the same name, and a puzzle over an exercise unless asked for.
    Game open_game(const Course& course) const {
        if (target_.empty()) {
            if (!Workspace::here()) throw Error("name a puzzle, an exercise or a file to play");
            return of_attempt(workbook::require_study(course).choose());
        }
        const bool wants_exercise = !submission_.empty() || !only_check_.empty();
        std::vector<std::string> puzzles;
        for (const Module& module : course.modules()) {
            for (const Puzzle& puzzle : module.puzzles) {
                if (puzzle.id == target_ && !wants_exercise) return Game::of_puzzle(puzzle);
                puzzles.push_back(puzzle.id);
            }
        }
        if (wants_exercise || course.has_exercise(target_)) {
            return of_attempt(course.exercise(target_));
        }
        if (is_file(fs::u8path(target_))) return Game::of_program(fs::u8path(target_));
        std::vector<std::string> known = course.exercise_ids();
        known.insert(known.end(), puzzles.begin(), puzzles.end());
        const std::optional<std::string> similar = nearest(target_, known);
        throw Error(fmt::format("there is no puzzle, exercise or file \"{}\"; {}", target_,
                                similar
                                    ? "did you mean \"" + *similar + "\"?"
                                    : fmt::format("the puzzles are {}", fmt::join(puzzles, ", "))));
    }

    Game of_attempt(const Exercise& exercise) const {
        const std::optional<Workspace> workspace = Workspace::here();
        fs::path file = submission_;
        if (file.empty())
            file = workspace ? workspace->file_of(exercise) : fs::u8path(exercise.file);
        if (submission_.empty() && !is_file(file)) {
            throw Error("there is no " + exercise.file + " here; name it with --submission PATH");
        }
        return Game::of_attempt(exercise, file, only_check_);
    }

    std::string target_;
    std::optional<std::string> moves_;
    bool show_ = false;
    fs::path submission_;
    std::string only_check_;
};

const Registration<PlayCommand> play_command;

}  // namespace
}  // namespace lockstep::cli
