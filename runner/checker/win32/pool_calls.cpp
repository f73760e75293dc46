// Pools, cleanup groups, work, and what a callback can ask for.
#include "checker/memory/access.hpp"
#include "checker/win32/pool.hpp"

namespace lockstep::checker {
namespace {

struct Work final : PoolObject {
    static constexpr Type entity_type = Type::work;

    Work(PTP_WORK_CALLBACK its_callback, void* its_context, const TP_CALLBACK_ENVIRON* environment)
        : PoolObject("work object", entity_type, its_context, environment),
          callback(its_callback) {}

    void invoke(PTP_CALLBACK_INSTANCE instance, DWORD /*result*/) override {
        callback(instance, context, pointer<PTP_WORK>());
    }

    PTP_WORK_CALLBACK callback;
};

/// Runs once, and is closed from the start.
struct SimpleCallback final : PoolObject {
    SimpleCallback(void* its_context, const TP_CALLBACK_ENVIRON* environment)
        : PoolObject("simple callback", Type::simple, its_context, environment) {
        mark_closed();
    }

    void invoke(PTP_CALLBACK_INSTANCE instance, DWORD /*result*/) override {
        if (callback != nullptr) return callback(instance, context);
        work_item(context);
    }

    PTP_SIMPLE_CALLBACK callback = nullptr;
    LPTHREAD_START_ROUTINE work_item = nullptr;
};

}  // namespace

LOCKSTEP_EXPORT PTP_POOL CreateThreadpool(PVOID /*reserved*/) {
    enter_win32("CreateThreadpool", Family::pool);
    return inject_fault(setup_calls) ? nullptr : make<Pool>(Origin::private_pool).issue<PTP_POOL>();
}

LOCKSTEP_EXPORT void SetThreadpoolThreadMaximum(PTP_POOL pool, DWORD maximum) {
    enter_win32("SetThreadpoolThreadMaximum", Family::pool);
    step_on<Pool>(pool).set_maximum(maximum);
}

LOCKSTEP_EXPORT BOOL SetThreadpoolThreadMinimum(PTP_POOL pointer, DWORD minimum) {
    enter_win32("SetThreadpoolThreadMinimum", Family::pool);
    Pool& pool = step_on<Pool>(pointer);
    // It can fail, but it is not among the calls that the contracts fail.
    if (!rules.scenario_chooses_faults && inject_fault(setup_calls)) return FALSE;
    pool.set_minimum(minimum);
    return TRUE;
}

LOCKSTEP_EXPORT BOOL SetThreadpoolStackInformation(PTP_POOL pool,
                                                   PTP_POOL_STACK_INFORMATION stack) {
    enter_win32("SetThreadpoolStackInformation", Family::pool);
    check_read(stack, sizeof *stack);
    step_on<Pool>(pool).stack = *stack;
    return TRUE;
}

LOCKSTEP_EXPORT BOOL QueryThreadpoolStackInformation(PTP_POOL pool,
                                                     PTP_POOL_STACK_INFORMATION stack) {
    enter_win32("QueryThreadpoolStackInformation", Family::pool);
    store_result(stack, step_on<Pool>(pool).stack);
    return TRUE;
}

LOCKSTEP_EXPORT void CloseThreadpool(PTP_POOL pool) {
    enter_win32("CloseThreadpool", Family::pool);
    step_on<Pool>(pool).mark_closed();
}

LOCKSTEP_EXPORT PTP_CLEANUP_GROUP CreateThreadpoolCleanupGroup() {
    enter_win32("CreateThreadpoolCleanupGroup", Family::pool);
    return inject_fault(setup_calls) ? nullptr : make<CleanupGroup>().issue<PTP_CLEANUP_GROUP>();
}

LOCKSTEP_EXPORT void CloseThreadpoolCleanupGroupMembers(PTP_CLEANUP_GROUP group,
                                                        BOOL cancel_pending,
                                                        PVOID cleanup_context) {
    enter_win32("CloseThreadpoolCleanupGroupMembers", Family::pool);
    step_on<CleanupGroup>(group).close_members(cancel_pending != FALSE, cleanup_context);
}

LOCKSTEP_EXPORT void CloseThreadpoolCleanupGroup(PTP_CLEANUP_GROUP group) {
    enter_win32("CloseThreadpoolCleanupGroup", Family::pool);
    step_on<CleanupGroup>(group).close();
}

LOCKSTEP_EXPORT BOOL TrySubmitThreadpoolCallback(PTP_SIMPLE_CALLBACK callback, PVOID context,
                                                 PTP_CALLBACK_ENVIRON environment) {
    enter_win32("TrySubmitThreadpoolCallback", Family::pool);
    if (inject_fault(setup_calls)) return FALSE;
    take_pool_step(nullptr);
    auto& simple = make<SimpleCallback>(context, environment);
    simple.callback = callback;
    simple.submit();
    return TRUE;
}

LOCKSTEP_EXPORT BOOL QueueUserWorkItem(LPTHREAD_START_ROUTINE function, PVOID context,
                                       ULONG /*flags*/) {
    enter_win32("QueueUserWorkItem", Family::pool);
    if (!rules.scenario_chooses_faults && inject_fault(setup_calls)) return FALSE;
    take_pool_step(nullptr);
    auto& simple = make<SimpleCallback>(context, nullptr);
    simple.work_item = function;
    simple.submit();
    return TRUE;
}

LOCKSTEP_EXPORT PTP_WORK CreateThreadpoolWork(PTP_WORK_CALLBACK callback, PVOID context,
                                              PTP_CALLBACK_ENVIRON environment) {
    enter_win32("CreateThreadpoolWork", Family::pool);
    return inject_fault(setup_calls) ? nullptr
                                     : make<Work>(callback, context, environment).issue<PTP_WORK>();
}

LOCKSTEP_EXPORT void SubmitThreadpoolWork(PTP_WORK work) {
    enter_win32("SubmitThreadpoolWork", Family::pool);
    step_on<Work>(work).submit();
}

LOCKSTEP_EXPORT void WaitForThreadpoolWorkCallbacks(PTP_WORK work, BOOL cancel_pending) {
    enter_win32("WaitForThreadpoolWorkCallbacks", Family::pool);
    step_on<Work>(work).wait_for_callbacks(cancel_pending != FALSE);
}

LOCKSTEP_EXPORT void CloseThreadpoolWork(PTP_WORK work) {
    enter_win32("CloseThreadpoolWork", Family::pool);
    step_on<Work>(work).close();
}

LOCKSTEP_EXPORT BOOL CallbackMayRunLong(PTP_CALLBACK_INSTANCE instance) {
    enter_win32("CallbackMayRunLong", Family::pool);
    take_pool_step(instance);
    return Callback::named_by(instance).object.pool().has_spare_thread() ? TRUE : FALSE;
}

LOCKSTEP_EXPORT void DisassociateCurrentThreadFromCallback(PTP_CALLBACK_INSTANCE instance) {
    enter_win32("DisassociateCurrentThreadFromCallback", Family::pool);
    Callback::named_by(instance).disassociate();
}

// Like Wine, these keep the first request of each kind.

LOCKSTEP_EXPORT void SetEventWhenCallbackReturns(PTP_CALLBACK_INSTANCE instance, HANDLE event) {
    enter_win32("SetEventWhenCallbackReturns", Family::pool);
    Callback& callback = Callback::named_by(instance);
    if (callback.event == nullptr) callback.event = event;
}

LOCKSTEP_EXPORT void ReleaseSemaphoreWhenCallbackReturns(PTP_CALLBACK_INSTANCE instance,
                                                         HANDLE semaphore, DWORD count) {
    enter_win32("ReleaseSemaphoreWhenCallbackReturns", Family::pool);
    Callback& callback = Callback::named_by(instance);
    if (callback.semaphore != nullptr) return;
    callback.semaphore = semaphore;
    callback.semaphore_count = static_cast<LONG>(count);
}

LOCKSTEP_EXPORT void ReleaseMutexWhenCallbackReturns(PTP_CALLBACK_INSTANCE instance, HANDLE mutex) {
    enter_win32("ReleaseMutexWhenCallbackReturns", Family::pool);
    Callback& callback = Callback::named_by(instance);
    if (callback.mutex == nullptr) callback.mutex = mutex;
}

LOCKSTEP_EXPORT void LeaveCriticalSectionWhenCallbackReturns(PTP_CALLBACK_INSTANCE instance,
                                                             PCRITICAL_SECTION section) {
    enter_win32("LeaveCriticalSectionWhenCallbackReturns", Family::pool);
    Callback& callback = Callback::named_by(instance);
    if (callback.section == nullptr) callback.section = section;
}

}  // namespace lockstep::checker
