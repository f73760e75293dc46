#include "checker/sync/condition.hpp"

#include <algorithm>
#include <limits>

#include "checker/engine/failure.hpp"
#include "checker/sync/futile_wake.hpp"
#include "checker/sync/steps.hpp"

namespace lockstep::checker {

namespace {

[[noreturn]] LOCKSTEP_COLD void refuse_wait(Condition& condition, Lock& lock, LockMode mode) {
    if (!lock.is_held_by(me(), mode)) {
        misuse(mention(me()) + " sleeps on " + mention(condition) + " without holding " +
               mention(lock) + (mode == LockMode::shared ? " in shared mode" : " exclusively"));
    }
    misuse(mention(me()) + " sleeps on " + mention(condition) + " having locked " + mention(lock) +
           " more than once");
}

LOCKSTEP_COLD void add_woken(Step& step, const Thread& thread) {
    step.state += (step.state.empty() ? "woke " : ", ") + mention(thread);
}

LOCKSTEP_COLD void mark_lost(Step& step) {
    step.state = "nobody was waiting";
    step.pattern = Pattern::lost_wake;
}

}  // namespace

bool Condition::wait(Lock& lock, LockMode mode, Time deadline) {
    // To wake spuriously while the lock is held is as good as to do so once it is free.
    const bool wakes_with_lock =
        deadline == never && mode == LockMode::exclusive && goes_the_long_way();
    if (wakes_with_lock && is_back_at_the_same_wait(*this, lock)) this_step.is_futile = true;
    take_step(this);
    if (!lock.is_held_by(me(), mode) || lock.depth() > 1) refuse_wait(*this, lock, mode);
    lock.release_now(mode);
    Wake reason = Wake::timed_out;
    if (has_passed(deadline)) {
        trace(this, "polls {o}");
        take_step(&lock);
    } else {
        Wait sleep{this, "sleeps on {o}", deadline, Wait::Kind::plain, true, &lock.gate(mode)};
        sleep.wakes_only_at_open_gate = wakes_with_lock;
        sleep.lock_after_wake = &lock;
        lock.has_had_sleepers = true;
        reason = wait_for_wake(sleep);
    }
    // The condition variable itself may be gone by now.
    const bool woke_with_lock = wakes_with_lock && reason == Wake::spurious;
    if (woke_with_lock) touch(&lock.gate(mode), Use::passes);
    lock.acquire_again(mode, woke_with_lock || reason == Wake::signalled);
    if (woke_with_lock) note_spurious_return(*this, lock);
    return reason != Wake::timed_out;
}

void Condition::notify(unsigned most) {
    point_before(this);
    fence_if_win32();
    // Wakes that find nobody commute with one another.
    touch(this, wake_waiters(*this, most) == 0 ? Use::read : Use::write);
}

void Condition::wake_one() {
    notify(1);
}

void Condition::wake_all() {
    notify(std::numeric_limits<unsigned>::max());
}

unsigned wake_waiters(Object& object, unsigned most, bool in_order) {
    Step* const step =
        trace(&object, most == 1 ? "wakes one waiter on {o}" : "wakes all waiters on {o}");
    unsigned woken = 0;
    for (; woken < most; ++woken) {
        const std::vector<Thread*>& waiters = waiters_on(object);
        const auto count = static_cast<unsigned>(waiters.size());
        if (count == 0) break;
        Thread& chosen =
            *waiters[in_order || count <= most - woken ? 0 : choose(Decision::order, count)];
        wake(chosen);
        if (step != nullptr) add_woken(*step, chosen);
    }
    // A wake that finds nobody changes nothing, but a loop that makes one is doing work.
    note_effect();
    if (step != nullptr && woken == 0) mark_lost(*step);
    return woken;
}

}  // namespace lockstep::checker
