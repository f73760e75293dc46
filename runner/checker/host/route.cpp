#include "checker/host/route.hpp"

#include <algorithm>

#include "checker/engine/scheduler.hpp"
#include "checker/strategies/state_hash.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t longest_set_up = 200;
/// The thread of a step that only says where a move begins. The recorder folds nothing across it.
constexpr int marks_thread = -1;

bool is_mark(const Step& step) {
    return step.thread == marks_thread;
}

protocol::Move move_of(Option option) {
    return {option.thread, static_cast<protocol::MoveKind>(option.move), {}};
}

const Option* find_option(const ThreadChoice& choice, const protocol::Move& move) {
    const Option* found = nullptr;
    for (const Option* option = choice.options; option != choice.options + choice.count; ++option) {
        if (option->thread != move.thread) continue;
        if (move_of(*option).kind == move.kind) return option;
        if (move.kind == protocol::MoveKind::run && found == nullptr) found = option;
    }
    return found;
}

}  // namespace

class Journey::Follower final : public Strategy {
public:
    Follower(Journey& journey, std::size_t first_marked, bool wanders)
        : journey_(journey),
          route_(journey.route),
          first_marked_(first_marked),
          wanders_(wanders) {}

    bool next() override { return false; }
    [[nodiscard]] bool needs_footprints() const override { return true; }

    unsigned pick_thread(Place /*place*/, const ThreadChoice& choice) override {
        state_.end_step(me(), this_step.footprint);
        if (!answers_fit()) return abandon;
        if (made_ == route_.size() && wanders_ && made_ < protocol::most_moves) {
            route_.push_back(move_of(choice.options[0]));
        }
        if (made_ == route_.size()) {
            std::transform(choice.options, choice.options + choice.count,
                           std::back_inserter(journey_.options), move_of);
            journey_.signature = state_.signature();
            return abandon;
        }
        const Option* const option = find_option(choice, route_[made_]);
        if (option == nullptr) return abandon;
        route_[made_].kind = move_of(*option).kind;
        state_.decide(option_value(*option));
        if (made_ >= first_marked_) {
            Step& mark = journey_.recorder.add_step(me(), nullptr, std::to_string(made_));
            mark.thread = marks_thread;
        }
        journey_.questions_.clear();
        ++made_;
        return static_cast<unsigned>(option - choice.options);
    }

    unsigned pick(Place /*place*/, Decision decision, unsigned count) override {
        const std::vector<unsigned>& answers = route_[made_ - 1].answers;
        const std::size_t asked = journey_.questions_.size();
        journey_.questions_.push_back({decision, count});
        const unsigned answer =
            asked < answers.size() && answers[asked] < count ? answers[asked] : 0;
        if (decision == Decision::order || answer != 0) state_.decide(answer);
        return answer;
    }

    /// Drops what could not be done.
    void finish() {
        const std::size_t legal = answers_fit() ? made_ : made_ - 1;
        journey_.strayed = legal < route_.size();
        route_.resize(legal);
    }

private:
    [[nodiscard]] bool answers_fit() const {
        const std::vector<unsigned>& answers = route_[made_ - 1].answers;
        const std::vector<Question>& questions = journey_.questions_;
        return answers.size() <= questions.size() &&
               std::equal(answers.begin(), answers.end(), questions.begin(),
                          [](unsigned answer, Question asked) { return answer < asked.answers; });
    }

    Journey& journey_;
    Route& route_;
    std::size_t first_marked_;
    bool wanders_;
    std::size_t made_ = 1;
    StateHash state_;
};

Journey::Journey(const Subject& subject, Route to_follow, std::size_t first_marked, bool wanders)
    : route(std::move(to_follow)) {
    recorder.watch_values();
    Follower follower(*this, first_marked, wanders);
    result = execute(subject, follower, &recorder);
    follower.finish();
}

std::vector<Step> Journey::steps_of(std::size_t move) {
    const std::vector<Step>& steps = recorder.timeline().steps;
    const auto mark = std::find_if(steps.begin(), steps.end(), [&](const Step& step) {
        return is_mark(step) && step.action == std::to_string(move);
    });
    if (mark == steps.end()) return {};
    return {mark + 1, std::find_if(mark + 1, steps.end(), is_mark)};
}

std::vector<Step> Journey::steps_before_marks() {
    const std::vector<Step>& steps = recorder.timeline().steps;
    return {steps.begin(), std::find_if(steps.begin(), steps.end(), is_mark)};
}

std::vector<std::pair<Route, std::size_t>> Journey::variants(std::size_t settled,
                                                             bool with_mishaps) const {
    std::vector<std::pair<Route, std::size_t>> all;
    for (std::size_t at = settled; at < questions_.size(); ++at) {
        if (questions_[at].decision != Decision::order && !with_mishaps) continue;
        for (unsigned answer = 1; answer < questions_[at].answers; ++answer) {
            std::vector<unsigned>& answers = all.emplace_back(route, at + 1).first.back().answers;
            answers.resize(at + 1);
            answers[at] = answer;
        }
    }
    return all;
}

Route setting_up(const Subject& subject) {
    Route route{{protocol::Move::opening, protocol::MoveKind::run, {}}};
    Route set_up = route;
    std::size_t threads = 1;
    for (; route.size() < longest_set_up; route.emplace_back()) {
        Journey journey(subject, route, route.size() - 1);
        if (journey.options.empty() || journey.route.back().kind != protocol::MoveKind::run) break;
        const std::vector<Step> steps = journey.steps_of(route.size() - 1);
        const bool only_waits = route.size() == set_up.size() + 1 && steps.size() == 1 &&
                                steps.front().kind == StepKind::block;
        if (all_threads().size() > threads || only_waits) set_up = route;
        threads = all_threads().size();
    }
    return set_up;
}

}  // namespace lockstep::checker
