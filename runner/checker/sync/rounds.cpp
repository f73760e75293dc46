// Ending the schedules of a program that has no end. The runner makes each of its endless loops
// call lockstep___round: see source/endless_loops.hpp.
#include <algorithm>

#include "checker/engine/calls.hpp"
#include "checker/engine/clock.hpp"
#include "checker/engine/execution.hpp"
#include "checker/engine/hangs.hpp"
#include "checker/engine/outside.hpp"
#include "checker/engine/scheduler.hpp"
#include "checker/memory/lost_updates.hpp"
#include "protocol/messages.hpp"

namespace lockstep::checker {
namespace {

/// A thread that has done its rounds dawdles, ever longer, so that slower ones catch up.
Time pause_when_ahead(int rounds) {
    return (100 * millisecond) << ((rounds - 1) / protocol::endless_rounds - 1);
}

PerRun<RunVector<unsigned long long>> laps;
PerRun<RunVector<int>> threads;

int& rounds_of(const Thread& thread) {
    threads->resize(std::max(threads->size(), all_threads().size()));
    return (*threads)[static_cast<std::size_t>(thread.id)];
}

bool has_gone_far_enough(const Thread* thread) {
    const int rounds = rounds_of(*thread);
    if (rounds != 0) return rounds > protocol::endless_rounds;
    return thread->is_blocked() && (thread->idle || thread->wait.deadline == never);
}

/// A thread outside every endless loop that is still busy was meant to finish, and may never.
void require_only_endless_work() {
    for (const Thread* thread : live_threads()) {
        if (thread->idle || rounds_of(*thread) != 0 || has_gone_far_enough(thread)) continue;
        stop_for_want_of(printed(
            "the program never ends, and after %d rounds a thread outside its endless loops has "
            "still not finished",
            protocol::most_endless_rounds));
    }
}

}  // namespace

LOCKSTEP_EXPORT unsigned long long lockstep___laps() {
    if (laps->size() < all_threads().size()) laps->resize(all_threads().size());
    return (*laps)[static_cast<std::size_t>(me().id)];
}

LOCKSTEP_EXPORT int lockstep___lap(unsigned long long earlier, unsigned more) {
    unsigned long long& made = (*laps)[static_cast<std::size_t>(me().id)];
    made += more;
    if (made - earlier < protocol::most_repeats) return 0;
    last_result.was_cut = true;
    return 1;
}

LOCKSTEP_EXPORT int lockstep___round() {
    enter("", Dialect::neither, Family::pure);
    note_effect();
    last_result.was_cut = true;
    const int rounds = ++rounds_of(me());
    if (rounds <= protocol::endless_rounds) return 1;
    if (rounds > protocol::most_endless_rounds ||
        std::all_of(live_threads().begin(), live_threads().end(), has_gone_far_enough)) {
        require_no_knot(Outlook::is_cut);
        require_no_lost_update();
        require_only_endless_work();
        end_run();
    }
    sleep_for(pause_when_ahead(rounds));
    return 1;
}

}  // namespace lockstep::checker
