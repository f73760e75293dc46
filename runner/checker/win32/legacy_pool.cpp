// Registered waits and timer queues, which run their callbacks on the Vista pool.
#include "checker/memory/access.hpp"
#include "checker/memory/ordering.hpp"
#include "checker/win32/handles.hpp"
#include "checker/win32/pool_triggers.hpp"
#include "checker/win32/signals.hpp"

namespace lockstep::checker {
namespace {

/// An event to set once some cancelled objects have no callback left.
struct Completion {
    explicit Completion(HANDLE its_event) : event(its_event) {}

    /// Counts one of them, whose callbacks the caller has seen end.
    void count_down() {
        release(callbacks_done);
        if (--remaining != 0 || event == nullptr) return;
        acquire(callbacks_done);
        set_event(event);
    }

    HANDLE event;
    int remaining = 1;  ///< the canceller counts as one
    VectorClock callbacks_done;
};

template <class Trigger>
class Cancellable : public Trigger {
public:
    Cancellable(PoolEntity::Type entity_type, WAITORTIMERCALLBACK callback, void* its_context,
                const TP_CALLBACK_ENVIRON* environment)
        : Trigger(its_context, environment, entity_type), callback_(callback) {}

    /// For an object that is closed: counts towards `completion`, now or after its last callback.
    void report_to(Completion& completion) {
        completion_ = &completion;
        ++completion.remaining;
        after_callback();
    }

protected:
    ~Cancellable() = default;

    void call(bool timed_out) { callback_(this->context, timed_out ? TRUE : FALSE); }

private:
    void after_callback() override {
        if (completion_ == nullptr || !this->is_idle()) return;
        this->wait_for_callbacks(false);
        std::exchange(completion_, nullptr)->count_down();
    }

    WAITORTIMERCALLBACK callback_;
    Completion* completion_ = nullptr;
};

/// Cancels `objects`, and says whether their callbacks have all returned. `event` is to be set when
/// they have; INVALID_HANDLE_VALUE waits for that instead.
template <class Objects>
bool cancel(const Objects& objects, HANDLE event) {
    for (auto* object : objects) object->close();
    if (event == INVALID_HANDLE_VALUE) {
        for (auto* object : objects) object->wait_for_callbacks(false);
        return true;
    }
    auto& completion = make<Completion>(event);
    for (auto* object : objects) object->report_to(completion);
    completion.count_down();
    return completion.remaining == 0;
}

template <class T>
BOOL cancel_one(T& object, HANDLE event) {
    return cancel(std::array{&object}, event) ? TRUE : fail_with(ERROR_IO_PENDING);
}

/// The one thread that waits for every registered wait, and runs the callbacks that ask for it.
struct WaitThread {
    WaitThread() {
        pool.set_maximum(1);
        InitializeThreadpoolEnvironment(&environment);
        environment.Pool = pool.pointer<PTP_POOL>();
    }

    Pool pool;
    TP_CALLBACK_ENVIRON environment{};
};

PerRun<WaitThread> wait_thread;

class RegisteredWait final : public Cancellable<WaitTrigger> {
public:
    static constexpr Type entity_type = Type::registered_wait;

    RegisteredWait(WAITORTIMERCALLBACK callback, void* its_context, HANDLE waited,
                   ULONG milliseconds, ULONG flags)
        : Cancellable(entity_type, callback, its_context,
                      (flags & WT_EXECUTEINWAITTHREAD) != 0 ? &wait_thread->environment : nullptr),
          waited_(waited),
          milliseconds_(milliseconds),
          flags_(flags) {
        kind = "registered wait";
    }

    void start() {
        const KernelObject* const object = peek_object(waited_);
        const bool is_mutex = object != nullptr && object->type == KernelObject::Type::mutex;
        arm(waited_, deadline_in(milliseconds_),
            is_mutex ? &wait_thread->pool.only_thread() : nullptr);
    }

    /// The wait thread has nothing to wait for when it cancels a wait itself.
    BOOL unregister(HANDLE event) {
        const bool in_own_callback =
            (flags_ & WT_EXECUTEINWAITTHREAD) != 0 && holders() == std::vector<int>{me().id};
        if (!in_own_callback || event == INVALID_HANDLE_VALUE) return cancel_one(*this, event);
        cancel(std::array{this}, event);
        return TRUE;
    }

    /// Only in the wait thread does a callback keep the next wait from beginning.
    void invoke(PTP_CALLBACK_INSTANCE /*instance*/, DWORD result) override {
        const bool repeats = (flags_ & WT_EXECUTEONLYONCE) == 0;
        const bool overlaps = (flags_ & WT_EXECUTEINWAITTHREAD) == 0;
        if (repeats && overlaps && !is_closed()) start();
        call(result == WAIT_TIMEOUT);
        if (!repeats || overlaps) return;
        resume_call(nullptr, "");
        take_pool_step(this);
        if (!is_closed()) start();
    }

private:
    HANDLE waited_;
    ULONG milliseconds_;
    ULONG flags_;
};

class QueueTimer final : public Cancellable<TimerTrigger> {
public:
    static constexpr Type entity_type = Type::queue_timer;

    QueueTimer(WAITORTIMERCALLBACK callback, void* its_context,
               const TP_CALLBACK_ENVIRON& environment)
        : Cancellable(entity_type, callback, its_context, &environment) {
        kind = "queue timer";
    }

    void invoke(PTP_CALLBACK_INSTANCE /*instance*/, DWORD /*result*/) override { call(true); }

    /// A one-shot timer that has expired stays as it is.
    void set(DWORD due, DWORD period) {
        if (std::exchange(was_set_, true) && !is_armed()) return;
        // Even one that is due at once is fired by the timer thread, in its own time.
        arm(due == 0 ? deadline_after(1) : deadline_in(due), period * millisecond);
    }

private:
    bool was_set_ = false;
};

class TimerQueue final : public PoolEntity {
public:
    static constexpr Type entity_type = Type::timer_queue;

    TimerQueue() : PoolEntity("timer queue", entity_type) { timer_thread_.set_maximum(1); }

    QueueTimer& add_timer(WAITORTIMERCALLBACK callback, void* context, ULONG flags) {
        TP_CALLBACK_ENVIRON environment;
        InitializeThreadpoolEnvironment(&environment);
        if ((flags & WT_EXECUTEINTIMERTHREAD) != 0)
            environment.Pool = timer_thread_.pointer<PTP_POOL>();
        return *timers_.emplace_back(&make<QueueTimer>(callback, context, environment));
    }

    void destroy(HANDLE event) {
        mark_closed();
        RunVector<QueueTimer*> open;
        for (QueueTimer* timer : timers_) {
            if (!timer->is_closed()) open.push_back(timer);
        }
        cancel(open, event);
    }

private:
    Pool timer_thread_;
    RunVector<QueueTimer*> timers_;
};

PerRun<TimerQueue> default_queue;

}  // namespace

LOCKSTEP_EXPORT BOOL RegisterWaitForSingleObject(PHANDLE wait, HANDLE handle,
                                                 WAITORTIMERCALLBACK callback, PVOID context,
                                                 ULONG milliseconds, ULONG flags) {
    enter_win32("RegisterWaitForSingleObject", Family::pool);
    if (!rules.scenario_chooses_faults && inject_fault(setup_calls)) return FALSE;
    take_pool_step(handle);
    if (handle == nullptr) return fail_with(ERROR_INVALID_HANDLE);
    auto& registered = make<RegisteredWait>(callback, context, handle, milliseconds, flags);
    store_result(wait, registered.issue<HANDLE>());
    registered.start();
    return TRUE;
}

LOCKSTEP_EXPORT BOOL UnregisterWait(HANDLE wait) {
    enter_win32("UnregisterWait", Family::pool);
    if (wait == nullptr) return fail_with(ERROR_INVALID_HANDLE);
    return step_on<RegisteredWait>(wait).unregister(nullptr);
}

LOCKSTEP_EXPORT BOOL UnregisterWaitEx(HANDLE wait, HANDLE completion_event) {
    enter_win32("UnregisterWaitEx", Family::pool);
    if (wait == nullptr) return fail_with(ERROR_INVALID_HANDLE);
    return step_on<RegisteredWait>(wait).unregister(completion_event);
}

LOCKSTEP_EXPORT HANDLE CreateTimerQueue() {
    enter_win32("CreateTimerQueue", Family::pool);
    return inject_fault(setup_calls) ? nullptr : make<TimerQueue>().issue<HANDLE>();
}

LOCKSTEP_EXPORT BOOL CreateTimerQueueTimer(PHANDLE timer, HANDLE queue,
                                           WAITORTIMERCALLBACK callback, PVOID context, DWORD due,
                                           DWORD period, ULONG flags) {
    enter_win32("CreateTimerQueueTimer", Family::pool);
    if (inject_fault(setup_calls)) return FALSE;
    if (queue == nullptr) take_pool_step(nullptr);
    TimerQueue& owner = queue == nullptr ? *default_queue : step_on<TimerQueue>(queue);
    QueueTimer& created = owner.add_timer(callback, context, flags);
    store_result(timer, created.issue<HANDLE>());
    created.set(due, (flags & WT_EXECUTEONLYONCE) != 0 ? 0 : period);
    return TRUE;
}

LOCKSTEP_EXPORT BOOL ChangeTimerQueueTimer(HANDLE /*queue*/, HANDLE timer, ULONG due,
                                           ULONG period) {
    enter_win32("ChangeTimerQueueTimer", Family::pool);
    step_on<QueueTimer>(timer).set(due, period);
    return TRUE;
}

LOCKSTEP_EXPORT BOOL DeleteTimerQueueTimer(HANDLE /*queue*/, HANDLE timer,
                                           HANDLE completion_event) {
    enter_win32("DeleteTimerQueueTimer", Family::pool);
    if (timer == nullptr) return fail_with(ERROR_INVALID_PARAMETER);
    return cancel_one(step_on<QueueTimer>(timer), completion_event);
}

LOCKSTEP_EXPORT BOOL DeleteTimerQueue(HANDLE queue) {
    enter_win32("DeleteTimerQueue", Family::pool);
    if (queue == nullptr) return fail_with(ERROR_INVALID_HANDLE);
    step_on<TimerQueue>(queue).destroy(nullptr);
    return TRUE;
}

LOCKSTEP_EXPORT BOOL DeleteTimerQueueEx(HANDLE queue, HANDLE completion_event) {
    enter_win32("DeleteTimerQueueEx", Family::pool);
    if (queue == nullptr) return fail_with(ERROR_INVALID_HANDLE);
    step_on<TimerQueue>(queue).destroy(completion_event);
    return TRUE;
}

}  // namespace lockstep::checker
