#include "checker/contracts/history.hpp"

#include <algorithm>

namespace lockstep::contracts {

void History::clear(int objects) {
    entries_.clear();
    rests_.clear();
    now_ = 0;
    traffic_.assign(objects, {});
}

Entry& History::add(const Action& action, std::uint64_t at_ms) {
    Entry& entry = entries_.emplace_back(Entry{action});
    entry.began = ++now_;
    entry.began_ms = entry.ended_ms = at_ms;
    return entry;
}

std::size_t History::begin_call(const Action& action, std::uint64_t at_ms) {
    const std::size_t index = entries_.size();
    Traffic& traffic = traffic_[action.object];
    const int others = traffic.under_way++;
    add(action, at_ms).overlaps = others != 0;
    if (others == 0) traffic.lone_call = index;
    Entry& lone = entries_[traffic.lone_call];
    if (others != 0 && lone.ended == not_yet) lone.overlaps = true;
    return index;
}

void History::end_call(std::size_t entry, Value result, bool failed, std::uint64_t at_ms) {
    Entry& call = entries_[entry];
    call.ended = ++now_;
    call.ended_ms = at_ms;
    call.result = result;
    call.failed = failed;
    --traffic_[call.action.object].under_way;
}

void History::begin_callback(const Action& action, Instant given_at, std::uint64_t at_ms) {
    Entry& entry = add(action, at_ms);
    if (action.thread == 0) entry.began = std::max(last_rest(), given_at);
    entry.ended = ++now_;
}

void History::end_callback(const Action& action, std::uint64_t at_ms) {
    Entry& entry = add(action, at_ms);
    entry.is_end = true;
    if (action.thread != 0) entry.ended = ++now_;
}

Rest& History::add_rest(std::uint64_t at_ms, bool timeouts_are_spent) {
    const Instant previous = last_rest();
    ++now_;
    for (auto entry = entries_.rbegin(); entry != entries_.rend() && entry->began >= previous;
         ++entry) {
        if (entry->is_end && entry->ended == not_yet) entry->ended = now_;
    }
    return rests_.emplace_back(Rest{now_, at_ms, timeouts_are_spent});
}

}  // namespace lockstep::contracts
