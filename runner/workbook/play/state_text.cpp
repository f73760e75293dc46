#include <algorithm>

#include "findings/folding.hpp"
#include "text/layout.hpp"
#include "text/terminal_markdown.hpp"
#include "workbook/play/play.hpp"

namespace lockstep::workbook {
namespace {

using protocol::ThreadStatus;

constexpr std::size_t most_objects_shown = 40;

Ink ink_of(int thread) {
    constexpr Ink inks[] = {Ink::code, Ink::warning, Ink::keyword, Ink::good, Ink::call};
    return inks[static_cast<std::size_t>(thread) % std::size(inks)];
}

int number_of(const Position& position, const std::string& thread) {
    const auto found = std::find_if(position.threads.begin(), position.threads.end(),
                                    [&](const auto& one) { return one.name == thread; });
    return static_cast<int>(found - position.threads.begin());
}

int longest_name(const Position& position) {
    int longest = 0;
    for (const auto& thread : position.threads)
        longest = std::max(longest, width_of({{thread.name}}));
    return longest;
}

Line step_line(const Step& step) {
    Line line{{step.action, is_key_step(step) ? Ink::bad : Ink::plain}};
    append(line, step.state.empty() ? "" : " [" + step.state + "]", Ink::code);
    append(line, is_notable(step.result) ? " → " + step.result : "", Ink::code);
    append(line, step.repeats > 1 ? " (" + counted(step.repeats, "time") + ")" : "", Ink::dim);
    append(line, step.pattern.empty() ? "" : " ← " + step.pattern, Ink::bad);
    return line;
}

Json step_json(const Step& step) {
    Json json = {{"thread", step.thread}, {"line", step.place.line}, {"action", step.action}};
    if (!step.state.empty()) json["state"] = step.state;
    if (!step.result.empty()) json["result"] = step.result;
    return json;
}

}  // namespace

std::vector<Line> lay_out_threads(const Position& position, int width) {
    std::vector<Line> lines;
    const int column = longest_name(position) + 5;
    for (const Position::Thread& thread : position.threads) {
        const int number = static_cast<int>(lines.size());
        Line line = padded(
            {{pad_left(std::to_string(number), 2) + " " + thread.name, ink_of(number)}}, column);
        append(line,
               pad_left(thread.place.known() ? std::to_string(thread.place.line) : "", 4) + "  ",
               Ink::dim);
        const auto room = static_cast<std::size_t>(std::max(width - width_of(line), 8));
        if (thread.status == ThreadStatus::blocked) {
            append(line, truncate(thread.waits, room), Ink::warning);
        } else if (thread.place.known()) {
            append(line, truncate(thread.place.source, room));
        } else {
            append(line, to_string(thread.status), Ink::dim);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

std::vector<Line> lay_out_objects(const Position& position, const Position& before, int width) {
    std::vector<Line> lines;
    std::size_t shown = 0;
    for (const Position::Object& object : position.objects) {
        const bool is_same = std::any_of(
            before.objects.begin(), before.objects.end(),
            [&](auto& old) { return old.name == object.name && old.state == object.state; });
        if (++shown > most_objects_shown && is_same) continue;
        const Line item{{object.name + (object.is_variable ? " = " : ": "), Ink::dim},
                        {object.state, is_same ? Ink::plain : Ink::selected}};
        if (lines.empty() || width_of(lines.back()) + 3 + width_of(item) > width) {
            lines.push_back({{" "}});
        } else {
            append(lines.back(), "   ");
        }
        append(lines.back(), item);
    }
    return lines;
}

std::vector<Line> lay_out_moves(const Position& position, int selected) {
    std::vector<Line> lines;
    for (const Position::Move& move : position.moves) {
        const bool is_selected = static_cast<int>(lines.size()) == selected;
        Line line = padded({{is_selected ? ">" : " "},
                            {pad_right(to_string(move.move), 5), Ink::bold},
                            {position.threads[move.move.thread].name, ink_of(move.move.thread)}},
                           longest_name(position) + 8);
        append(line, move.label, is_selected ? Ink::selected : Ink::plain);
        lines.push_back(std::move(line));
    }
    return lines;
}

std::vector<Line> lay_out_history(const GameState& state, int width) {
    std::vector<Line> lines;
    const int column = longest_name(state.position) + 12;
    int number = 0;
    for (const Position::Move& made : state.history) {
        std::string label = std::to_string(++number);
        std::vector<Step> steps = made.steps;
        if (steps.empty()) {
            steps.emplace_back().thread =
                state.position.threads[std::max(made.move.thread, 0)].name;
            steps.back().action = "runs on";
        }
        for (const Step& step : steps) {
            const std::string line = step.place.known() ? std::to_string(step.place.line) : "";
            const Line lead = padded(
                {{pad_left(std::exchange(label, ""), 3) + pad_left(line, 5) + "  ", Ink::dim},
                 {step.thread, ink_of(number_of(state.position, step.thread))}},
                column);
            append(lines, prefixed(wrap(step_line(step), std::max(width - column, 16)), lead,
                                   padded({}, column)));
        }
    }
    return lines;
}

std::vector<Line> lay_out_ending(const Game& game, const Position& position, int width) {
    if (!position.ending) return {};
    const Position::Ending& ending = *position.ending;
    if (!ending.kind) {
        return wrap(
            {{"It ended well.", Ink::good}, {" A test would have passed. Try another order."}},
            width);
    }
    const std::string at = ending.place.known() ? " at " + to_string(ending.place) : "";
    std::vector<Line> lines = wrap(
        {{std::string(to_string(*ending.kind)) + at + ": ", Ink::bad}, {ending.message}}, width);
    const std::optional<Puzzle>& puzzle = game.puzzle();
    if (puzzle && game.is_won(position)) {
        append(lines, lay_out_markdown("**You broke it.** " + puzzle->moral, width));
    } else if (puzzle) {
        lines.push_back({{"It broke, but not as the goal asks.", Ink::warning}});
    }
    return lines;
}

std::vector<Line> lay_out_game(const Game& game, const GameState& state, int width) {
    std::vector<Line> lines{{{game.title(), Ink::heading}}};
    append(lines, lay_out_markdown(game.goal(), width));
    const auto add = [&](const char* heading, const std::vector<Line>& part) {
        if (part.empty()) return;
        append(lines, {{}, {{heading, Ink::bold}}});
        append(lines, part);
    };
    add("So far", lay_out_history(state, width));
    add("Threads", lay_out_threads(state.position, width));
    add("Shared state", lay_out_objects(state.position, state.position, width));
    add("Moves", lay_out_moves(state.position));
    add("The end", lay_out_ending(game, state.position, width));
    return lines;
}

Json game_json(const Game& game, const GameState& state) {
    const Position& position = state.position;
    Json json = {{"threads", Json::array()},
                 {"objects", Json::array()},
                 {"moves", Json::array()},
                 {"ending", nullptr},
                 {"played", to_string(state.moves_made())},
                 {"history", Json::array()}};
    for (const Position::Thread& thread : position.threads) {
        Json& item = json["threads"].emplace_back(Json{{"name", thread.name},
                                                       {"status", to_string(thread.status)},
                                                       {"line", thread.place.line}});
        if (!thread.waits.empty()) item["waits"] = thread.waits;
    }
    for (const Position::Object& object : position.objects) {
        json["objects"].push_back(
            {{"name", object.name}, {"state", object.state}, {"variable", object.is_variable}});
    }
    for (const Position::Move& move : position.moves) {
        json["moves"].push_back(
            {{"thread", move.move.thread}, {"label", move.label}, {"move", to_string(move.move)}});
    }
    for (const Position::Move& made : state.history) {
        for (const Step& step : made.steps) json["history"].push_back(step_json(step));
    }
    if (const std::optional<Position::Ending>& ending = position.ending) {
        json["ending"] = {{"kind", ending->kind ? to_string(*ending->kind) : "finished"},
                          {"message", ending->message},
                          {"line", ending->place.line}};
        if (game.puzzle()) json["ending"]["won"] = game.is_won(position);
    }
    return json;
}

}  // namespace lockstep::workbook
