// Promises are kept as a program runs, so whatever is taken out of a fair program leaves it fair.
#include "checker/contracts/shrinker.hpp"

#include <algorithm>
#include <map>

namespace lockstep::contracts {
namespace {

/// A longer program comes of a sweep, whose size has been shrunk already.
constexpr std::size_t most_calls = 48;

/// Drops empty stages, and closes the gaps among the threads' numbers.
void tidy(Program& program) {
    std::vector<Stage>& stages = program.stages;
    stages.erase(std::remove_if(stages.begin(), stages.end(),
                                [](const Stage& stage) {
                                    return stage.actions.empty() && !stage.time_passes;
                                }),
                 stages.end());
    std::map<int, int> numbers;
    for (const Stage& stage : stages) {
        for (const Action& action : stage.actions) numbers[action.thread] = 0;
    }
    int last = 0;
    for (auto& entry : numbers) entry.second = ++last;
    for (Stage& stage : stages) {
        for (Action& action : stage.actions) action.thread = numbers[action.thread];
    }
}

/// The boldest first.
std::vector<Program> simplifications(const Specification& specification, const Program& program) {
    std::vector<Program> simpler;
    if (program.calls() > most_calls) return simpler;
    const auto offer = [&](auto change) {
        change(simpler.emplace_back(program));
        tidy(simpler.back());
    };
    const auto offer_without = [&](auto is_dropped) {
        offer([&](Program& copy) {
            for (Stage& stage : copy.stages) {
                std::vector<Action>& actions = stage.actions;
                actions.erase(std::remove_if(actions.begin(), actions.end(), is_dropped),
                              actions.end());
            }
        });
    };

    for (std::size_t stage = program.stages.size(); stage-- > 0;)
        offer([&](Program& copy) { copy.stages[stage] = {}; });
    for (int thread = program.threads(); thread > 0; --thread)
        offer_without([&](const Action& action) { return action.thread == thread; });
    if (program.objects == 2) {
        offer_without([](const Action& action) { return action.object == 1; });
        simpler.back().objects = 1;
        simpler.back().reentry.reset();
    }
    if (program.reentry) offer([](Program& copy) { copy.reentry.reset(); });
    if (program.has_slow_callbacks) offer([](Program& copy) { copy.has_slow_callbacks = false; });
    if (program.threads_linger) offer([](Program& copy) { copy.threads_linger = false; });

    for (std::size_t stage = program.stages.size(); stage-- > 0;) {
        const std::vector<Action>& actions = program.stages[stage].actions;
        if (program.stages[stage].time_passes)
            offer([&](Program& copy) { copy.stages[stage].time_passes = false; });
        // Two at once, for a call and the one that undoes it.
        for (const std::ptrdiff_t length : {2, 1}) {
            for (auto end = static_cast<std::ptrdiff_t>(actions.size()); end >= length; --end) {
                offer([&](Program& copy) {
                    std::vector<Action>& own = copy.stages[stage].actions;
                    own.erase(own.begin() + end - length, own.begin() + end);
                });
            }
        }
        for (std::size_t call = 0; call < actions.size(); ++call) {
            const std::vector<Domain>& domains = specification[actions[call].operation].domains;
            for (std::size_t place = 0; place < domains.size(); ++place) {
                const std::vector<Value>& common = domains[place].common;
                if (common.empty() || actions[call].arguments[place] == common[0]) continue;
                offer([&](Program& copy) {
                    copy.stages[stage].actions[call].arguments[place] = common[0];
                });
            }
        }
    }
    const std::vector<Domain>& sizes = specification.definition().sizes;
    for (std::size_t place = 0; place < sizes.size(); ++place) {
        if (program.sizes[place] != sizes[place].common[0])
            offer([&](Program& copy) { copy.sizes[place] = sizes[place].common[0]; });
    }
    return simpler;
}

}  // namespace

ShrinkPath shrink(const Specification& specification, Program& program,
                  const std::function<bool(const Program&)>& still_fails) {
    for (ShrinkPath path;;) {
        const std::vector<Program> simpler = simplifications(specification, program);
        const auto found = std::find_if(simpler.begin(), simpler.end(), still_fails);
        if (found == simpler.end()) return path;
        path.push_back(static_cast<std::uint64_t>(found - simpler.begin()));
        program = *found;
    }
}

bool retrace(const Specification& specification, Program& program, const ShrinkPath& path) {
    for (const std::uint64_t place : path) {
        const std::vector<Program> simpler = simplifications(specification, program);
        if (place >= simpler.size()) return false;
        program = simpler[place];
    }
    return true;
}

}  // namespace lockstep::contracts
