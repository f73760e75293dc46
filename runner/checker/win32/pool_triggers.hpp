// The pool objects whose callbacks are queued by a timer or by a signalled handle.
#pragma once

#include "checker/sync/alarm.hpp"
#include "checker/win32/pool.hpp"
#include "checker/win32/waits.hpp"

namespace lockstep::checker {

class TimerTrigger : public PoolObject {
public:
    TimerTrigger(void* its_context, const TP_CALLBACK_ENVIRON* environment,
                 Type its_type = Type::timer)
        : PoolObject("pool timer", its_type, its_context, environment) {}

    /// Replaces any earlier setting, and says whether that had yet to fire.
    bool arm(Time deadline, Time period);
    void disarm() override { alarm_.cancel(); }
    [[nodiscard]] bool is_armed() const { return alarm_.is_set(); }

protected:
    ~TimerTrigger() = default;

private:
    Alarm alarm_{*this, {[](void* self) { static_cast<TimerTrigger*>(self)->submit(); }, this}};
};

class WaitTrigger : public PoolObject {
public:
    WaitTrigger(void* its_context, const TP_CALLBACK_ENVIRON* environment,
                Type its_type = Type::wait)
        : PoolObject("pool wait", its_type, its_context, environment) {}

    /// Replaces any earlier wait with one on `handle`, unless that is null, and says whether the
    /// earlier one was pending. It queues one callback, whose result is WAIT_OBJECT_0 or
    /// WAIT_TIMEOUT.
    /// Only with a `taker`, which comes to own it, can the handle be a mutex.
    bool arm(HANDLE handle, Time deadline, Thread* taker = nullptr);
    void disarm() override;

protected:
    ~WaitTrigger() = default;

private:
    void finish();

    KernelWait wait_;
    Alarm alarm_{*this, {[](void* self) { static_cast<WaitTrigger*>(self)->finish(); }, this}};
};

}  // namespace lockstep::checker
