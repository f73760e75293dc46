// A scenario of a check that stands for many: a contract's programs, or the numbers of a sweep.
#pragma once

#include "checker/api/lockstep/sweep.hpp"
#include "checker/host/checks.hpp"

namespace lockstep::checker {

/// One search of one of them.
struct Trial {
    SearchPlan plan;
    SearchResult result;
    std::uint64_t work = 0;
    bool reached_limit = false;  ///< of the model, which a large size may do through no fault

    [[nodiscard]] bool is_clean() const { return !result.failure && !result.diverged; }
    [[nodiscard]] bool fails_like(const Trial& other) const;
};

/// The numbers of a sweep.
struct Series {
    std::vector<check::Value> numbers;   ///< rising, though the ordinary may come first
    std::vector<check::Value> ordinary;  ///< those that get `schedules`, and must fit the model
    std::uint64_t schedules = 0;
    check::Value all_legal_up_to = 0;  ///< from 1
    bool cost_grows = false;
};

Series series_of_counts(check::Scale scale, std::uint64_t schedules,
                        const std::vector<check::Value>& constants);

class Trials {
public:
    struct Failing {
        check::Value number;
        Trial trial;
    };

    /// `allowance` is about how many schedules they share.
    Trials(ScenarioTurn turn, std::uint64_t allowance)
        : turn_(std::move(turn)), allowance_(allowance) {}

    [[nodiscard]] const ScenarioTurn& turn() const { return turn_; }
    [[nodiscard]] std::uint64_t allowance_left() const;

    Trial attempt(const Subject& subject, std::uint64_t schedules);
    /// The same while a failure is being made smaller, which the report does not count.
    [[nodiscard]] Trial retry(const Subject& subject, std::uint64_t schedules) const;
    /// Says that some schedule was not tried.
    void leave_unfinished() { turn_.exploration.exhausted = false; }

    /// The least number that fails, if any does.
    std::optional<Failing> sweep(const Series& series,
                                 const std::function<Subject(check::Value)>& subject_for);

    /// Adds the trial's finding, which ends with what `postscript` says after its last run. `which`
    /// goes into the replay token, to find the subject again.
    void report(const Subject& subject, const Trial& trial, std::vector<std::uint64_t> which,
                const std::function<std::string()>& postscript);
    void replay(const Subject& subject, const std::function<std::string()>& postscript);

private:
    Trial search_counting(const Subject& subject, std::uint64_t schedules,
                          protocol::Exploration& counts) const;

    void stop_at(check::Value count);

    ScenarioTurn turn_;
    std::uint64_t allowance_;
    std::uint64_t spent_ = 0;  ///< schedules
};

}  // namespace lockstep::checker
