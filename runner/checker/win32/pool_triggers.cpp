#include "checker/win32/pool_triggers.hpp"

#include "checker/memory/ordering.hpp"
#include "checker/win32/handles.hpp"

namespace lockstep::checker {

bool TimerTrigger::arm(Time deadline, Time period) {
    const bool was_pending = alarm_.is_set();
    trace(this, deadline == never ? "stops {o}" : "starts {o}");
    alarm_.set(is_closed() ? never : deadline, period);
    return was_pending;
}

bool WaitTrigger::arm(HANDLE handle, Time deadline, Thread* taker) {
    const bool was_pending = cancel_wait(wait_);
    alarm_.cancel();
    trace(this, handle == nullptr ? "disarms {o}" : "arms {o}");
    if (handle == nullptr || is_closed()) return was_pending;
    KernelObject* const object = object_of(handle, SYNCHRONIZE);
    if (object == nullptr)
        misuse("the thread pool is asked to wait on a handle that cannot be waited on");
    if (object->type == KernelObject::Type::mutex && taker == nullptr)
        misuse("the thread pool cannot wait on a mutex");
    wait_.taker = taker;
    wait_.on_satisfied = {[](void* self) { static_cast<WaitTrigger*>(self)->finish(); }, this};
    wait_.by_guest = true;
    wait_.count = 1;
    wait_.targets[0] = {handle, object};
    wait_.learnt.clear();
    release(wait_.learnt);
    if (start_wait(wait_)) {
        finish();
    } else {
        alarm_.set(deadline);
    }
    return was_pending;
}

void WaitTrigger::disarm() {
    cancel_wait(wait_);
    alarm_.cancel();
}

void WaitTrigger::finish() {
    disarm();
    queue_callback(wait_.learnt, wait_.result);
}

namespace {

struct PoolTimer final : TimerTrigger {
    static constexpr Type entity_type = Type::timer;

    PoolTimer(PTP_TIMER_CALLBACK its_callback, void* its_context,
              const TP_CALLBACK_ENVIRON* environment)
        : TimerTrigger(its_context, environment), callback(its_callback) {}

    void invoke(PTP_CALLBACK_INSTANCE instance, DWORD /*result*/) override {
        callback(instance, context, pointer<PTP_TIMER>());
    }

    BOOL set(const FILETIME* due, DWORD period) {
        is_set = due != nullptr;
        return arm(is_set ? deadline_at(*due) : never, period * millisecond) ? TRUE : FALSE;
    }

    PTP_TIMER_CALLBACK callback;
    bool is_set = false;  ///< stays true after a one-shot has fired
};

struct PoolWait final : WaitTrigger {
    static constexpr Type entity_type = Type::wait;

    PoolWait(PTP_WAIT_CALLBACK its_callback, void* its_context,
             const TP_CALLBACK_ENVIRON* environment)
        : WaitTrigger(its_context, environment), callback(its_callback) {}

    void invoke(PTP_CALLBACK_INSTANCE instance, DWORD result) override {
        callback(instance, context, pointer<PTP_WAIT>(), result);
    }

    BOOL set(HANDLE waited, const FILETIME* timeout) {
        return arm(waited, timeout != nullptr ? deadline_at(*timeout) : never) ? TRUE : FALSE;
    }

    PTP_WAIT_CALLBACK callback;
};

}  // namespace

LOCKSTEP_EXPORT PTP_TIMER CreateThreadpoolTimer(PTP_TIMER_CALLBACK callback, PVOID context,
                                                PTP_CALLBACK_ENVIRON environment) {
    enter_win32("CreateThreadpoolTimer", Family::pool);
    return inject_fault(setup_calls)
               ? nullptr
               : make<PoolTimer>(callback, context, environment).issue<PTP_TIMER>();
}

LOCKSTEP_EXPORT void SetThreadpoolTimer(PTP_TIMER timer, PFILETIME due, DWORD period,
                                        DWORD /*window*/) {
    enter_win32("SetThreadpoolTimer", Family::pool);
    step_on<PoolTimer>(timer).set(due, period);
}

LOCKSTEP_EXPORT BOOL SetThreadpoolTimerEx(PTP_TIMER timer, PFILETIME due, DWORD period,
                                          DWORD /*window*/) {
    enter_win32("SetThreadpoolTimerEx", Family::pool);
    return step_on<PoolTimer>(timer).set(due, period);
}

LOCKSTEP_EXPORT BOOL IsThreadpoolTimerSet(PTP_TIMER timer) {
    enter_win32("IsThreadpoolTimerSet", Family::pool);
    return step_on<PoolTimer>(timer).is_set ? TRUE : FALSE;
}

LOCKSTEP_EXPORT void WaitForThreadpoolTimerCallbacks(PTP_TIMER timer, BOOL cancel_pending) {
    enter_win32("WaitForThreadpoolTimerCallbacks", Family::pool);
    step_on<PoolTimer>(timer).wait_for_callbacks(cancel_pending != FALSE);
}

LOCKSTEP_EXPORT void CloseThreadpoolTimer(PTP_TIMER timer) {
    enter_win32("CloseThreadpoolTimer", Family::pool);
    step_on<PoolTimer>(timer).close();
}

LOCKSTEP_EXPORT PTP_WAIT CreateThreadpoolWait(PTP_WAIT_CALLBACK callback, PVOID context,
                                              PTP_CALLBACK_ENVIRON environment) {
    enter_win32("CreateThreadpoolWait", Family::pool);
    return inject_fault(setup_calls)
               ? nullptr
               : make<PoolWait>(callback, context, environment).issue<PTP_WAIT>();
}

LOCKSTEP_EXPORT void SetThreadpoolWait(PTP_WAIT wait, HANDLE handle, PFILETIME timeout) {
    enter_win32("SetThreadpoolWait", Family::pool);
    step_on<PoolWait>(wait).set(handle, timeout);
}

LOCKSTEP_EXPORT BOOL SetThreadpoolWaitEx(PTP_WAIT wait, HANDLE handle, PFILETIME timeout,
                                         PVOID /*reserved*/) {
    enter_win32("SetThreadpoolWaitEx", Family::pool);
    return step_on<PoolWait>(wait).set(handle, timeout);
}

LOCKSTEP_EXPORT void WaitForThreadpoolWaitCallbacks(PTP_WAIT wait, BOOL cancel_pending) {
    enter_win32("WaitForThreadpoolWaitCallbacks", Family::pool);
    step_on<PoolWait>(wait).wait_for_callbacks(cancel_pending != FALSE);
}

LOCKSTEP_EXPORT void CloseThreadpoolWait(PTP_WAIT wait) {
    enter_win32("CloseThreadpoolWait", Family::pool);
    step_on<PoolWait>(wait).close();
}

}  // namespace lockstep::checker
