#include "checker/strategies/search.hpp"

#include "checker/strategies/randomised.hpp"
#include "checker/strategies/replay.hpp"
#include "checker/strategies/systematic.hpp"

namespace lockstep::checker {
namespace {

using protocol::Search;

/// The strategies of a plan, which take turns: a bug then shows about as soon as the strategy
/// that suits it would have found it alone.
class Portfolio {
public:
    explicit Portfolio(const SearchPlan& plan) : pct_(plan.seed * 2 + 1), random_(plan.seed * 2) {
        const bool all = plan.kind == Search::automatic;
        const bool exhaustive = plan.kind == Search::exhaustive || plan.kind == Search::unreduced;
        caches_ = plan.may_cache_states && plan.kind != Search::unreduced;
        restart();
        if (all || plan.kind == Search::delay) turns_.push_back(&*delay_);
        if (all || plan.kind == Search::random) turns_.push_back(&random_);
        if (all || plan.kind == Search::pct) turns_.push_back(&pct_);
        if (exhaustive || (all && caches_)) turns_.push_back(&*exhaustive_);
    }

    /// Starts the systematic strategies again.
    void restart() {
        delay_.emplace(Systematic::Kind::delay_bounded);
        exhaustive_.emplace(caches_ ? Systematic::Kind::cached : Systematic::Kind::unreduced);
    }

    /// Null once a systematic strategy has run out of schedules.
    Strategy* next() {
        if (++turn_ >= turns_.size()) turn_ = 0;
        return turns_[turn_]->next() ? turns_[turn_] : nullptr;
    }

    [[nodiscard]] bool is_complete() const {
        return delay_->is_complete() && exhaustive_->is_complete();
    }
    [[nodiscard]] bool has_diverged() const {
        return delay_->has_diverged() || exhaustive_->has_diverged();
    }

private:
    bool caches_ = false;
    std::optional<Systematic> delay_;
    std::optional<Systematic> exhaustive_;
    Pct pct_;
    RandomWalk random_;
    std::vector<Strategy*> turns_;
    std::size_t turn_ = ~std::size_t{0};
};

/// Finds all that execute() would.
const RunResult& execute_quickly(const Subject& subject, Strategy& strategy) {
    if (!execute_hastily(subject, strategy).overlooked_accesses) return last_result;
    RunResult hasty = last_result;
    Replay again(hasty.schedule);
    if (!execute(subject, again).failure) last_result = std::move(hasty);
    return last_result;
}

}  // namespace

SearchResult search(const Subject& subject, const SearchPlan& plan) {
    SearchResult result;
    Portfolio portfolio(plan);
    for (std::uint64_t work = 0; work < plan.budget.work && !result.diverged;) {
        Strategy* const strategy = portfolio.next();
        result.exhausted = strategy == nullptr && portfolio.is_complete();
        if (strategy == nullptr || result.schedules == plan.budget.schedules) break;
        // The first run shows which parts of the stacks are shared, so haste would have it run
        // twice.
        const RunResult& run = result.schedules == 0 ? execute(subject, *strategy)
                                                     : execute_quickly(subject, *strategy);
        ++result.schedules;
        work += run.work;
        if (run.failure) {
            result.failure = run.failure;
            result.failing_schedule = run.schedule;
            return result;
        }
        result.diverged = portfolio.has_diverged();
        if (plan.after_run && plan.after_run(run)) portfolio.restart();
    }
    result.diverged = portfolio.has_diverged();
    return result;
}

}  // namespace lockstep::checker
