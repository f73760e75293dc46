#include "checker/host/trials.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "checker/contracts/sizes.hpp"
#include "checker/engine/run.hpp"
#include "checker/host/scenario.hpp"
#include "checker/host/uninitialised.hpp"
#include "checker/strategies/replay.hpp"

namespace lockstep::checker {
namespace {

using check::Value;

/// A sweep does not go on to a count that would cost more than this for one schedule.
constexpr std::uint64_t largest_run = 40'000'000;

bool is_ordinary(const Series& series, Value number) {
    return std::count(series.ordinary.begin(), series.ordinary.end(), number) != 0;
}

std::uint64_t schedules_for(const Series& series, Value number) {
    constexpr Value small = 17;
    if (is_ordinary(series, number)) return series.schedules;
    return !series.cost_grows || number <= small ? 4 : 1;
}

bool holds_for_series(check::Clause promise, const char* what, const Series& series, Trials& trials,
                      const std::function<void(Value)>& scenario) {
    const auto subject_for = [&](Value number) {
        return scenario_subject(promise, [&scenario, number] { scenario(number); });
    };
    const auto naming = [&](Value number) {
        return
            [=] { return std::string("The scenario: ") + what + " = " + std::to_string(number); };
    };
    if (trials.turn().is_replay()) {
        const std::vector<std::uint64_t>& which = trials.turn().name.which;
        if (which.size() != 1) throw Error("the replay token names no scenario of this check");
        const auto number = static_cast<Value>(which[0]);
        trials.replay(subject_for(number), naming(number));
    } else if (const std::optional<Trials::Failing> failing = trials.sweep(series, subject_for)) {
        trials.report(subject_for(failing->number), failing->trial,
                      {static_cast<std::uint64_t>(failing->number)}, naming(failing->number));
    }
    return check_is_clean();
}

}  // namespace

bool Trial::fails_like(const Trial& other) const {
    return result.failure && other.result.failure &&
           result.failure->kind == other.result.failure->kind &&
           result.failure->clause == other.result.failure->clause;
}

Series series_of_counts(check::Scale scale, std::uint64_t schedules,
                        const std::vector<Value>& constants) {
    return {contracts::counts_in(scale, constants), {1, 2, 3}, schedules, scale.furthest, true};
}

std::uint64_t Trials::allowance_left() const {
    return allowance_ - std::min(allowance_, spent_);
}

Trial Trials::search_counting(const Subject& subject, std::uint64_t schedules,
                              protocol::Exploration& counts) const {
    Trial trial{turn_.plan(schedules), {}};
    // There are hundreds of trials, so none gets the floor that a lone scenario has.
    trial.plan.budget.work = trial.plan.budget.schedules * work_per_schedule;
    trial.plan.proof_budget.work = trial.plan.proof_budget.schedules * work_per_schedule;
    bool last_run_counts = false;
    const auto reset = [&] {
        if (last_run_counts) trial.work += last_result.work;
        last_run_counts = garbage_in_use() == Garbage::usual;
        subject.reset();
    };
    trial.result = counted_search({reset, subject.body}, trial.plan, counts);
    if (last_run_counts) trial.work += last_result.work;
    const std::optional<Failure>& failure = trial.result.failure;
    trial.reached_limit =
        failure && (failure->kind == FindingKind::limit || last_result.steps > rules.step_limit);
    return trial;
}

Trial Trials::attempt(const Subject& subject, std::uint64_t schedules) {
    Trial trial = search_counting(subject, schedules, turn_.exploration);
    spent_ += trial.result.schedules - trial.result.proof_schedules;
    return trial;
}

Trial Trials::retry(const Subject& subject, std::uint64_t schedules) const {
    protocol::Exploration uncounted;
    return search_counting(subject, schedules, uncounted);
}

std::optional<Trials::Failing> Trials::sweep(const Series& series,
                                             const std::function<Subject(Value)>& subject_for) {
    Value passed = 0;
    std::uint64_t work_for_each = 0;
    for (Value number : series.numbers) {
        const bool may_stop = series.cost_grows && !is_ordinary(series, number);
        if (may_stop && work_for_each * static_cast<std::uint64_t>(number) > largest_run) {
            stop_at(passed);
            break;
        }
        Trial trial = attempt(subject_for(number), schedules_for(series, number));
        if (!trial.result.exhausted) leave_unfinished();
        if (may_stop && trial.reached_limit) {
            stop_at(passed);
            break;
        }
        if (trial.is_clean()) {
            passed = std::max<Value>(number, 0);
            work_for_each =
                trial.work / std::max<std::uint64_t>(trial.result.schedules * passed, 1);
            continue;
        }
        while (number <= series.all_legal_up_to && number - passed > 1) {
            const Value middle = passed + (number - passed) / 2;
            Trial smaller = retry(subject_for(middle), trial.plan.budget.schedules);
            if (smaller.fails_like(trial)) {
                trial = std::move(smaller);
                number = middle;
            } else {
                passed = middle;
            }
        }
        return Failing{number, std::move(trial)};
    }
    return std::nullopt;
}

void Trials::stop_at(Value count) {
    leave_unfinished();
    std::uint64_t& least = turn_.exploration.size_reached;
    const auto reached = static_cast<std::uint64_t>(count);
    if (least == 0 || reached < least) least = reached;
}

void Trials::report(const Subject& subject, const Trial& trial, std::vector<std::uint64_t> which,
                    const std::function<std::string()>& postscript) {
    ScheduleName name = turn_.name;
    name.which = std::move(which);
    // conclude() looks at the latest run, which must be the one that failed.
    const ScheduleGarbage garbage(trial.result.failing_schedule);
    Replay failing(trial.result.failing_schedule);
    execute(subject, failing);
    protocol::Exploration& exploration = turn_.exploration;
    conclude(subject, trial.plan, trial.result, std::move(name), exploration);
    exploration.caught_at = spent_;
    exploration.budget = std::max(spent_, allowance_);
    exploration.findings.back().message += ". " + postscript();
    leave_unfinished();
}

void Trials::replay(const Subject& subject, const std::function<std::string()>& postscript) {
    checker::replay(subject, turn_.name, turn_.request.trap_at_finding, turn_.exploration);
    if (!check_is_clean()) turn_.exploration.findings.back().message += ". " + postscript();
}

}  // namespace lockstep::checker

namespace lockstep::check {

bool holds_at_scale(Clause promise, const char* what, Scale scale,
                    const std::function<void(int)>& scenario, Budget budget) {
    std::optional<checker::ScenarioTurn> turn = checker::take_turn();
    if (!turn) return checker::check_is_clean();
    const checker::Series series =
        checker::series_of_counts(scale, budget.schedules, turn->request.constants);
    checker::Trials trials(std::move(*turn), budget.schedules * series.ordinary.size());
    return checker::holds_for_series(promise, what, series, trials,
                                     [&](Value count) { scenario(static_cast<int>(count)); });
}

bool holds_for_each(Clause promise, const char* what, const Domain& domain,
                    const std::function<void(Value)>& scenario, Budget budget) {
    std::optional<checker::ScenarioTurn> turn = checker::take_turn();
    if (!turn) return checker::check_is_clean();
    checker::Series series{contracts::values_in(domain, turn->request.constants), domain.common,
                           budget.schedules, domain.most, false};
    // A bug that any value shows is best shown with a plain one.
    std::stable_partition(series.numbers.begin(), series.numbers.end(),
                          [&](Value number) { return checker::is_ordinary(series, number); });
    checker::Trials trials(std::move(*turn), budget.schedules * series.ordinary.size());
    return checker::holds_for_series(promise, what, series, trials, scenario);
}

}  // namespace lockstep::check
