#include "checker/sync/alarm.hpp"

#include "checker/engine/clock.hpp"
#include "checker/engine/recorder.hpp"
#include "checker/sync/steps.hpp"

namespace lockstep::checker {

void Alarm::set(Time deadline, Time period) {
    touch(&owner_);
    deadline_ = deadline;
    period_ = period;
    if (has_passed(deadline_)) go_off();
    if (thread_ == nullptr) {
        if (deadline_ == never) return;
        thread_ = &create_thread(Origin::timer,
                                 {[](void* alarm) { static_cast<Alarm*>(alarm)->serve(); }, this});
        thread_->name = "timer";
        thread_->idle = thread_->asleep = true;
        thread_->wait.object = &owner_;
    }
    release(thread_->clock);
    rouse(*thread_);
    if (thread_->asleep) thread_->wait.deadline = deadline_;
}

void Alarm::go_off() {
    deadline_ = period_ == 0 ? never : deadline_after(period_);
    touch(&owner_);
    action_();
}

void Alarm::serve() {
    for (;;) {
        touch(&owner_);
        if (has_passed(deadline_)) go_off();
        block({&owner_, "", deadline_});
    }
}

}  // namespace lockstep::checker
