#include "checker/host/neighbour.hpp"

#include "checker/engine/recorder.hpp"
#include "checker/strategies/replay.hpp"

namespace lockstep::checker {
namespace {

constexpr int most_detours = 400;
constexpr std::uint64_t most_work = 10'000'000;

/// At the choice with that number, take that option.
struct Turn {
    std::size_t choice = ~std::size_t{0};
    unsigned option = 0;
};

/// Follows a schedule as far as a turn, and takes the default after that.
class Detour final : public Strategy {
public:
    Detour(const Schedule& schedule, Turn turn) : replay_(schedule), turn_(turn) {}

    bool next() override { return false; }
    [[nodiscard]] bool is_unabridged() const override { return replay_.is_unabridged(); }

    unsigned pick_thread(Place place, const ThreadChoice& choice) override {
        return decide(replay_.pick_thread(place, choice), choice.natural);
    }

    unsigned pick(Place place, Decision decision, unsigned count) override {
        return decide(replay_.pick(place, decision, count),
                      decision == Decision::order ? count : 1);
    }

    unsigned pick_spin_break(Place place, unsigned known_rounds) override {
        return choices_ <= turn_.choice ? replay_.pick_spin_break(place, known_rounds) : 0;
    }

    /// Each way to leave the schedule that injects nothing.
    std::vector<Turn> turns;

private:
    unsigned decide(unsigned scheduled, unsigned ordinary_options) {
        const std::size_t choice = choices_++;
        if (choice >= turn_.choice) return choice == turn_.choice ? turn_.option : 0;
        for (unsigned option = 0; option < ordinary_options; ++option) {
            if (option != scheduled) turns.push_back({choice, option});
        }
        return scheduled;
    }

    Replay replay_;
    Turn turn_;
    std::size_t choices_ = 0;
};

std::optional<Trails> trails_of_neighbour(const Subject& subject, const Schedule& failing) {
    Detour survey(failing, {});
    std::uint64_t work = execute(subject, survey).work;
    int detours = 0;
    for (auto turn = survey.turns.rbegin();
         turn != survey.turns.rend() && work < most_work && detours++ < most_detours; ++turn) {
        Detour trial(failing, *turn);
        const RunResult& result = execute(subject, trial);
        work += result.work;
        if (result.failure) continue;
        Detour again(failing, *turn);
        Recorder recorder(result.steps);
        recorder.watch_values();
        execute(subject, again, &recorder);
        return std::move(recorder.values()->trails);
    }
    return std::nullopt;
}

/// The read itself or, if its round of a loop was folded away, the like one that stands for it.
protocol::Value* value_of(const Waypoint& read, int thread, protocol::Finding& finding) {
    protocol::Value* found = nullptr;
    for (Step& step : finding.steps) {
        for (protocol::Value& value : step.values) {
            if (step.thread == thread && value.number <= read.value_number &&
                value.stack.front() == read.code && value.text == read.read) {
                found = &value;
            }
        }
    }
    return found;
}

void compare(int thread, const std::vector<Waypoint>& failing, const std::vector<Waypoint>& passing,
             protocol::Finding& finding) {
    protocol::Value* last_to_differ = nullptr;
    for (std::size_t i = 0; i < failing.size() && i < passing.size(); ++i) {
        if (failing[i].code != passing[i].code) {
            if (last_to_differ != nullptr) last_to_differ->decides = true;
            return;
        }
        if (failing[i].read == passing[i].read) continue;
        last_to_differ = value_of(failing[i], thread, finding);
        if (last_to_differ != nullptr) last_to_differ->otherwise = passing[i].read;
    }
}

}  // namespace

void compare_with_neighbour(const Subject& subject, const Schedule& failing, const Trails& trails,
                            protocol::Finding& finding) {
    std::optional<Trails> neighbour = trails_of_neighbour(subject, failing);
    if (!neighbour) return;
    for (const auto& [thread, trail] : trails) {
        compare(thread, trail, (*neighbour)[thread], finding);
    }
}

}  // namespace lockstep::checker
