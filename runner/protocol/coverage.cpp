#include "protocol/coverage.hpp"

#include <algorithm>

namespace lockstep::protocol {

void Coverage::add_search(int threads, int delays) {
    add({{{threads, 1, delays == every_bound ? 1U : 0U}}, delays});
}

void Coverage::add(const Coverage& more) {
    least_delays = std::min(least_delays, more.least_delays);
    for (const ScenarioCount& count : more.scenarios) {
        auto row = std::find_if(
            scenarios.begin(), scenarios.end(),
            [&](const ScenarioCount& known) { return known.threads >= count.threads; });
        if (row == scenarios.end() || row->threads != count.threads)
            row = scenarios.insert(row, {count.threads});
        row->tried += count.tried;
        row->exhausted += count.exhausted;
    }
}

std::optional<int> Coverage::delay_bound() const {
    if (least_delays == every_bound || least_delays == no_bound) return std::nullopt;
    return least_delays;
}

ScenarioCount Coverage::total() const {
    ScenarioCount all;
    for (const ScenarioCount& count : scenarios)
        all = {count.threads, all.tried + count.tried, all.exhausted + count.exhausted};
    return all;
}

}  // namespace lockstep::protocol
