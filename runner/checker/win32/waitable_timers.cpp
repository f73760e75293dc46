#include <algorithm>

#include "checker/memory/access.hpp"
#include "checker/memory/ordering.hpp"
#include "checker/sync/alarm.hpp"
#include "checker/win32/names.hpp"
#include "checker/win32/signals.hpp"
#include "checker/win32/thread_object.hpp"
#include "checker/win32/waits.hpp"

namespace lockstep::checker {
namespace {

class WaitableTimer final : public Flag {
public:
    static constexpr Type object_type = Type::timer;

    explicit WaitableTimer(bool manual_reset)
        : Flag("waitable timer", object_type, manual_reset, false) {}

    void set(Time deadline, Time period, PTIMERAPCROUTINE routine, void* argument) {
        cancel();
        traced_change(me(), *this, "starts {o}", [this] { is_set = false; });
        note_effect();
        setter_ = routine != nullptr ? &ThreadObject::of(me()) : nullptr;
        apc_.timer = this;
        apc_.timer_routine = routine;
        apc_.parameter = address_of(argument);
        alarm_.set(deadline, period);
    }

    /// It keeps its signalled state.
    void cancel() {
        alarm_.cancel();
        if (setter_ == nullptr) return;
        touch_everything();
        RunVector<Apc>& apcs = setter_->apcs;
        apcs.erase(std::remove_if(apcs.begin(), apcs.end(),
                                  [this](const Apc& apc) { return apc.timer == this; }),
                   apcs.end());
    }

    void on_last_close() override { cancel(); }

private:
    void fire() {
        if (setter_ != nullptr) touch_everything();
        if (setter_ != nullptr && setter_->thread.finished) return cancel();
        traced_change(me(), *this, "signals {o}", [this] { is_set = true; });
        note_effect();
        release(signalled);
        release_waiters(*this);
        if (setter_ == nullptr) return;
        apc_.fired_at = file_time_now();
        const bool queued = std::any_of(setter_->apcs.begin(), setter_->apcs.end(),
                                        [this](const Apc& apc) { return apc.timer == this; });
        if (!queued) setter_->queue_apc(apc_);
    }

    Alarm alarm_{*this, {[](void* self) { static_cast<WaitableTimer*>(self)->fire(); }, this}};
    ThreadObject* setter_ = nullptr;  ///< if there is a completion routine
    Apc apc_;
};

BOOL set_timer(HANDLE handle, const LARGE_INTEGER* due, LONG period, PTIMERAPCROUTINE routine,
               void* argument) {
    check_read(due, sizeof *due);
    take_handle_step(handle);
    auto* const timer = object_of<WaitableTimer>(handle, modify_state);
    if (timer == nullptr) return FALSE;
    if (period < 0) return fail_with(ERROR_INVALID_PARAMETER);
    timer->set(deadline_at(due->QuadPart), period * millisecond, routine, argument);
    return TRUE;
}

}  // namespace

LOCKSTEP_EXPORT HANDLE CreateWaitableTimerA(LPSECURITY_ATTRIBUTES /*security*/, BOOL manual_reset,
                                            LPCSTR name) {
    enter_win32("CreateWaitableTimer", Family::timers);
    return create_object<WaitableTimer>(read_name(name), all_rights, manual_reset != FALSE);
}

LOCKSTEP_EXPORT HANDLE CreateWaitableTimerW(LPSECURITY_ATTRIBUTES /*security*/, BOOL manual_reset,
                                            LPCWSTR name) {
    enter_win32("CreateWaitableTimer", Family::timers);
    return create_object<WaitableTimer>(read_name(name), all_rights, manual_reset != FALSE);
}

LOCKSTEP_EXPORT HANDLE CreateWaitableTimerExA(LPSECURITY_ATTRIBUTES /*security*/, LPCSTR name,
                                              DWORD flags, DWORD access) {
    enter_win32("CreateWaitableTimerEx", Family::timers);
    return create_object<WaitableTimer>(read_name(name), access,
                                        (flags & CREATE_WAITABLE_TIMER_MANUAL_RESET) != 0);
}

LOCKSTEP_EXPORT HANDLE CreateWaitableTimerExW(LPSECURITY_ATTRIBUTES /*security*/, LPCWSTR name,
                                              DWORD flags, DWORD access) {
    enter_win32("CreateWaitableTimerEx", Family::timers);
    return create_object<WaitableTimer>(read_name(name), access,
                                        (flags & CREATE_WAITABLE_TIMER_MANUAL_RESET) != 0);
}

LOCKSTEP_OPEN_CALLS(OpenWaitableTimer, Family::timers, WaitableTimer::object_type)

LOCKSTEP_EXPORT BOOL SetWaitableTimer(HANDLE timer, const LARGE_INTEGER* due, LONG period,
                                      PTIMERAPCROUTINE routine, LPVOID argument, BOOL /*resume*/) {
    enter_win32("SetWaitableTimer", Family::timers);
    return set_timer(timer, due, period, routine, argument);
}

LOCKSTEP_EXPORT BOOL SetWaitableTimerEx(HANDLE timer, const LARGE_INTEGER* due, LONG period,
                                        PTIMERAPCROUTINE routine, LPVOID argument,
                                        PREASON_CONTEXT /*wake_context*/,
                                        ULONG /*tolerable_delay*/) {
    enter_win32("SetWaitableTimerEx", Family::timers);
    return set_timer(timer, due, period, routine, argument);
}

LOCKSTEP_EXPORT BOOL CancelWaitableTimer(HANDLE handle) {
    enter_win32("CancelWaitableTimer", Family::timers);
    take_handle_step(handle);
    auto* const timer = object_of<WaitableTimer>(handle, modify_state);
    if (timer == nullptr) return FALSE;
    trace(timer, "cancels {o}");
    timer->cancel();
    return TRUE;
}

}  // namespace lockstep::checker
