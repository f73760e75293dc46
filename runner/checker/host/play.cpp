#include "checker/host/play.hpp"

#include <algorithm>
#include <deque>

#include "checker/engine/scheduler.hpp"
#include "checker/host/graph_notes.hpp"
#include "checker/strategies/replay.hpp"
#include "checker/strategies/search.hpp"
#include "checker/strategies/shrink.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t most_moves_offered = 64;
constexpr std::size_t most_variants = 8;
constexpr SearchBudget searching{50'000, 200'000'000};
constexpr SearchBudget shrinking_a_solution{4'000, 30'000'000};

/// Writes down the moves that a schedule makes.
class Scribe final : public Strategy {
public:
    explicit Scribe(const Schedule& schedule) : replay_(schedule) {}

    bool next() override { return false; }
    /// A player makes the forced moves too.
    [[nodiscard]] bool needs_footprints() const override { return true; }

    unsigned pick_thread(Place place, const ThreadChoice& choice) override {
        if (route.size() > protocol::most_moves) return abandon;
        const unsigned index = replay_.pick_thread(place, choice);
        const Option option = choice.options[index];
        route.push_back({option.thread, static_cast<protocol::MoveKind>(option.move), {}});
        asked_ = 0;
        return index;
    }

    unsigned pick(Place place, Decision decision, unsigned count) override {
        const unsigned answer = replay_.pick(place, decision, count);
        ++asked_;
        if (answer == 0) return 0;
        route.back().answers.resize(asked_);
        return route.back().answers.back() = answer;
    }

    Route route{{protocol::Move::opening, protocol::MoveKind::run, {}}};

private:
    Replay replay_;
    std::size_t asked_ = 0;
};

std::optional<Schedule> find_failure(const Subject& subject) {
    SearchPlan plan{};
    plan.budget = searching;
    plan.proof_budget = {0, 0};
    const SearchResult result = search(subject, plan);
    if (!result.failure) return std::nullopt;
    return shrink(subject, result.failing_schedule, *result.failure, shrinking_a_solution);
}

/// Empty if a player who made the schedule's moves would not fail.
Route route_of(const Subject& subject, const std::optional<Schedule>& failing) {
    if (!failing) return {};
    Scribe scribe(*failing);
    execute(subject, scribe);
    const Journey journey(subject, scribe.route, ~std::size_t{0});
    return journey.result.failure ? journey.route : Route{};
}

/// A check's schedule may count steps that are no moves here, and must then be found again.
Route route_to_failure(const Subject& subject, const std::optional<Schedule>& failing) {
    const Route route = route_of(subject, failing);
    return route.empty() ? route_of(subject, find_failure(subject)) : route;
}

bool begins_with(const Route& route, const Route& start) {
    return route.size() >= start.size() &&
           std::equal(start.begin(), start.end(), route.begin(), [](const auto& a, const auto& b) {
               return a.thread == b.thread && a.kind == b.kind && a.answers == b.answers;
           });
}

class Table {
public:
    explicit Table(const Subject& subject) : subject_(subject) {}

    /// `first` is the first move of the route that is the player's.
    protocol::StateGraph after(const Route& route, std::size_t first, const Route& set_up) {
        look_ahead(set_up);
        Journey journey(subject_, route, std::max<std::size_t>(first, 1));
        notes_.begin_run(journey);
        graph_.prologue = notes_.add_steps(journey.steps_before_marks());
        for (std::size_t move = first; move < journey.route.size(); ++move) {
            graph_.history.push_back(
                {journey.route[move], notes_.add_steps(journey.steps_of(move))});
        }
        graph_.nodes.push_back(notes_.describe_node(journey));
        for (const protocol::Move& move : journey.options) {
            Route onward = journey.route;
            onward.push_back(move);
            if (graph_.nodes.size() <= most_moves_offered) offer(std::move(onward));
        }
        return notes_.finish(std::move(graph_));
    }

private:
    /// One whole run shows the threads, objects and variables that the moves have yet to reach, so
    /// that they have the same names and places after every move.
    void look_ahead(const Route& set_up) {
        Journey journey(subject_, set_up, ~std::size_t{0}, true);
        notes_.begin_run(journey);
        notes_.add_steps(journey.steps_before_marks());
        notes_.describe_node(journey);
    }

    void offer(Route route) {
        const std::size_t last = route.size() - 1;
        std::deque<std::pair<Route, std::size_t>> variants;
        variants.emplace_back(std::move(route), 0);
        for (std::size_t i = 0; i < variants.size() && i < most_variants; ++i) {
            Journey journey(subject_, variants[i].first, last);
            if (journey.strayed) continue;
            notes_.begin_run(journey);
            graph_.nodes[0].moves.push_back({journey.route.back(),
                                             notes_.add_steps(journey.steps_of(last)),
                                             static_cast<int>(graph_.nodes.size())});
            graph_.nodes.push_back(notes_.describe_node(journey));
            for (auto& variant : journey.variants(variants[i].second, playing->offers_mishaps)) {
                variants.push_back(std::move(variant));
            }
        }
    }

    const Subject& subject_;
    protocol::StateGraph graph_;
    GraphNotes notes_;
};

}  // namespace

protocol::StateGraph play(const Subject& subject, const std::optional<Schedule>& failing) {
    settings.exporting_graph = true;
    const Route set_up = setting_up(subject);
    if (playing->finds_failure) {
        const Route route = route_to_failure(subject, failing);
        if (route.empty()) return {};
        return Table(subject).after(route, begins_with(route, set_up) ? set_up.size() : 0, set_up);
    }
    const Route& moves = playing->moves;
    Route route = !moves.empty() && moves[0].thread == protocol::Move::opening ? Route{} : set_up;
    const std::size_t first = route.size();
    route.insert(route.end(), moves.begin(), moves.end());
    return Table(subject).after(route, first, set_up);
}

void audition(const Subject& subject, protocol::StateGraph& graph) {
    constexpr std::size_t enough_threads = 3;
    static std::size_t most_threads = 0;
    if (most_threads >= enough_threads) return;
    Replay in_order;
    execute(subject, in_order);
    if (all_threads().size() <= most_threads) return;
    most_threads = all_threads().size();
    graph = play(subject);
}

}  // namespace lockstep::checker
