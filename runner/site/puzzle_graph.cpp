#include "site/puzzle_graph.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "checking/game.hpp"
#include "findings/folding.hpp"

namespace lockstep::site {
namespace {

/// A JSON array in which equal values are stored once.
class Interned {
public:
    int add(Json value) {
        const auto [entry, is_new] =
            index_.emplace(json_text(value), static_cast<int>(index_.size()));
        if (is_new) values.push_back(std::move(value));
        return entry->second;
    }

    Json values = Json::array();

private:
    std::map<std::string, int> index_;
};

/// Nodes that look alike and have alike futures become one, which makes the page much smaller.
class GraphWriter {
public:
    explicit GraphWriter(const Puzzle& puzzle)
        : puzzle_(puzzle), game_(Game::of_puzzle(puzzle)), graph_(game_.whole_graph()) {}

    Json write() {
        const int start = write_node(0, graph_.first_variables());
        if (!can_be_won_) throw Error("no schedule gives the finding " + puzzle_.finding);
        if (!can_be_lost_) throw Error("no schedule ends well, so there is nothing to solve");
        return Json::object({{"id", puzzle_.id},
                             {"threads", graph_.threads()},
                             {"start", start},
                             {"steps", steps_.values},
                             {"nodes", nodes_.values}});
    }

private:
    int write_node(int index, const Variables& variables) {
        if (const auto known = written_.find(index); known != written_.end()) return known->second;
        const Position position = graph_.position(index, variables);
        Json json = Json::object(
            {{"threads", Json::array()}, {"objects", Json::array()}, {"moves", Json::array()}});
        for (const Position::Thread& thread : position.threads) {
            json["threads"].push_back(thread_json(thread));
        }
        for (const Position::Object& object : position.objects) {
            json["objects"].push_back(Json::array({object.name, object.state}));
        }
        for (const Position::Move& move : position.moves) {
            json["moves"].push_back(move_json(move, graph_.after(variables, move.steps)));
        }
        if (position.ending) json["ending"] = ending_json(*position.ending, game_.is_won(position));
        return written_[index] = nodes_.add(std::move(json));
    }

    static Json thread_json(const Position::Thread& thread) {
        Json json = Json::object({{"status", to_string(thread.status)}});
        if (thread.place.known()) json["line"] = thread.place.line;
        if (!thread.waits.empty()) json["waits"] = thread.waits;
        return json;
    }

    Json move_json(const Position::Move& move, const Variables& variables) {
        Json steps = Json::array();
        for (const Step& taken : move.steps) {
            const auto& names = graph_.threads();
            steps.push_back(steps_.add(Json::object(
                {{"thread", std::find(names.begin(), names.end(), taken.thread) - names.begin()},
                 {"action", taken.action},
                 {"state", is_notable(taken.result) ? taken.result : taken.state},
                 {"pattern", taken.pattern}})));
        }
        Json json = Json::object({{"thread", move.move.thread},
                                  {"label", move.label},
                                  {"steps", steps},
                                  {"to", write_node(move.to, variables)}});
        if (move.move.kind == protocol::MoveKind::wake_spuriously) json["spurious"] = true;
        return json;
    }

    Json ending_json(const Position::Ending& ending, bool won) {
        can_be_won_ = can_be_won_ || won;
        if (!ending.kind) {
            can_be_lost_ = true;
            return Json::object({{"won", false}});
        }
        return Json::object({{"won", won},
                             {"kind", to_string(*ending.kind)},
                             {"message", ending.message},
                             {"line", ending.place.line}});
    }

    const Puzzle& puzzle_;
    Game game_;
    const ResolvedGraph graph_;
    Interned steps_;
    Interned nodes_;
    std::map<int, int> written_;
    bool can_be_won_ = false;
    bool can_be_lost_ = false;
};

}  // namespace

Json puzzle_graph(const Puzzle& puzzle) {
    try {
        return GraphWriter(puzzle).write();
    } catch (const Error& failure) {
        throw Error("the puzzle " + puzzle.id + " cannot be made: " + failure.what());
    }
}

}  // namespace lockstep::site
