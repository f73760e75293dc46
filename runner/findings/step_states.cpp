#include "findings/step_states.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace lockstep {
namespace {

using States = std::map<std::string, std::string>;

/// "permits 0" for "permits 1 -> 0", and "set" for "still set". Empty if it is no such change.
std::string outcome_of(const std::string& change) {
    const std::size_t arrow = change.find(" -> ");
    if (arrow == std::string::npos) {
        return contains(change, "still ") ? replace_all(change, "still ", "") : "";
    }
    const std::string after = change.substr(arrow + 4);
    const bool is_counted = after.find_first_not_of("-0123456789") == std::string::npos;
    return is_counted ? change.substr(0, change.rfind(' ', arrow - 1) + 1) + after : after;
}

class Holders {
public:
    /// The lock that the step takes or releases, if it does.
    std::string follow(const Step& step) {
        if (starts_with(step.action, "locks ") || starts_with(step.action, "shares ")) {
            holds_.emplace_back(step.thread, step.object);
            return step.object;
        }
        const bool sleeps = starts_with(step.action, "sleeps on ");
        if (!sleeps && !starts_with(step.action, "unlocks ") &&
            !starts_with(step.action, "stops sharing ")) {
            return "";
        }
        const auto hold = std::find_if(holds_.rbegin(), holds_.rend(), [&](const auto& one) {
            return one.first == step.thread && (sleeps || one.second == step.object);
        });
        if (hold == holds_.rend()) return "";
        std::string lock = hold->second;
        holds_.erase(std::prev(hold.base()));
        return lock;
    }

    [[nodiscard]] std::string state_of(const std::string& lock) const {
        std::vector<std::string> threads;
        for (const auto& [thread, held] : holds_) {
            if (held == lock) add_once(threads, thread);
        }
        return threads.empty() ? "free" : fmt::format("held by {}", fmt::join(threads, " and "));
    }

private:
    std::vector<std::pair<std::string, std::string>> holds_;  ///< a thread, and its lock
};

}  // namespace

std::vector<States> states_after_steps(const Finding& finding) {
    std::vector<States> all;
    Holders holders;
    for (const Step& step : finding.steps) {
        States& states = all.emplace_back();
        for (const Value& value : step.values) {
            const bool is_stale = !value.is_write && step.pattern == "stale read";
            if (!value.text.empty() && !is_stale) states[value.variable] = value.text;
        }
        if (const std::string lock = holders.follow(step); !lock.empty()) {
            states[lock] = holders.state_of(lock);
        } else if (step.values.empty() && !step.object.empty()) {
            const bool creates = starts_with(step.action, "creates ");
            std::string state = creates ? step.state : outcome_of(step.state);
            // Only its owner can leave a mutex owned.
            if (starts_with(state, "owned")) state += " by " + step.thread;
            if (!state.empty()) states[step.object] = state;
        }
    }
    return all;
}

}  // namespace lockstep
