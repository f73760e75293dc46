// A program whose schedule the learner chooses, move by move.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "checking/check.hpp"
#include "checking/hosted_program.hpp"
#include "course/module.hpp"
#include "findings/position.hpp"

namespace lockstep {

using Moves = std::vector<protocol::Move>;

/// "1,2t,1.1": a thread's number, then t to time it out or s to wake it spuriously, then a dot
/// before each answer. Throws Error for anything else.
Moves parse_moves(std::string_view text);
std::string to_string(const protocol::Move& move);
std::string to_string(const Moves& moves);

struct GameState {
    Position position;
    std::vector<Position::Move> history;

    Moves moves_made() const;
};

class Game {
public:
    /// These throw Error if the program does not build.
    static Game of_program(const std::filesystem::path& file);
    static Game of_puzzle(const Puzzle& puzzle);
    /// The scenario that fails the submission or, if none does, one with several threads.
    static Game of_attempt(const Exercise& exercise, const std::filesystem::path& submission,
                           const std::string& only_check = "");

    /// Throws Error, which lists the legal moves, if one is not.
    GameState after(const Moves& moves);

    /// The end of a schedule that fails, if one is found that has few enough moves.
    std::optional<GameState> failure();

    /// Every state of a puzzle. Throws Error if there are too many.
    ResolvedGraph whole_graph();

    bool is_won(const Position& position) const;

    const std::string& title() const { return title_; }
    /// The puzzle's goal, or the check that is being played.
    const std::string& goal() const { return goal_; }
    const std::optional<Puzzle>& puzzle() const { return puzzle_; }
    std::vector<SourceFile> sources() const;

private:
    explicit Game(RunnableProgram program);

    std::optional<ResolvedGraph> ask(const protocol::Request& request);
    std::optional<GameState> play(protocol::Play play);

    std::unique_ptr<RunnableProgram> program_;
    std::unique_ptr<HostedProgram> hosted_;
    std::string title_;
    std::string goal_;
    std::optional<Puzzle> puzzle_;
};

}  // namespace lockstep
