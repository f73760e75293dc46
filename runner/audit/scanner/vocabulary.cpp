#include "audit/scanner/vocabulary.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "audit/scanner/facts.hpp"
#include "audit/scanner/tokens.hpp"
#include "base/text.hpp"

namespace lockstep::audit {
namespace {

using A = Action;
using K = Kind;
constexpr std::optional<Kind> any = std::nullopt;

// A function that acts on two objects has two rows, one after the other.
constexpr Api functions[] = {
    {"InitializeCriticalSection", 1, A::initialise, K::critical_section},
    {"InitializeCriticalSectionAndSpinCount", 2, A::initialise, K::critical_section},
    {"InitializeCriticalSectionEx", 3, A::initialise, K::critical_section},
    {"SetCriticalSectionSpinCount", 2, A::use, K::critical_section},
    {"EnterCriticalSection", 1, A::acquire, K::critical_section},
    {"TryEnterCriticalSection", 1, A::try_acquire, K::critical_section},
    {"LeaveCriticalSection", 1, A::release, K::critical_section},
    {"DeleteCriticalSection", 1, A::destroy, K::critical_section},

    {"InitializeSRWLock", 1, A::initialise, K::srw_lock},
    {"AcquireSRWLockExclusive", 1, A::acquire, K::srw_lock},
    {"AcquireSRWLockShared", 1, A::acquire, K::srw_lock},
    {"TryAcquireSRWLockExclusive", 1, A::try_acquire, K::srw_lock},
    {"TryAcquireSRWLockShared", 1, A::try_acquire, K::srw_lock},
    {"ReleaseSRWLockExclusive", 1, A::release, K::srw_lock},
    {"ReleaseSRWLockShared", 1, A::release, K::srw_lock},

    {"InitializeConditionVariable", 1, A::initialise, K::condition_variable},
    {"SleepConditionVariableCS", 3, A::sleep, K::condition_variable},
    {"SleepConditionVariableCS", 3, A::use, K::critical_section, 1},
    {"SleepConditionVariableSRW", 4, A::sleep, K::condition_variable},
    {"SleepConditionVariableSRW", 4, A::use, K::srw_lock, 1},
    {"WakeConditionVariable", 1, A::signal, K::condition_variable},
    {"WakeAllConditionVariable", 1, A::signal, K::condition_variable},

    {"InitOnceInitialize", 1, A::initialise, K::init_once},
    {"InitOnceExecuteOnce", 4, A::use, K::init_once},
    {"InitOnceBeginInitialize", 4, A::use, K::init_once, 0, 1},
    {"InitOnceComplete", 3, A::use, K::init_once, 0, 1},

    {"InitializeSynchronizationBarrier", 3, A::initialise, K::barrier},
    {"EnterSynchronizationBarrier", 2, A::use, K::barrier},
    {"DeleteSynchronizationBarrier", 1, A::destroy, K::barrier},

    {"CreateEvent", 4, A::create, K::event, in_result, 1, 3},
    {"CreateEventEx", 4, A::create, K::event, in_result, 2, 1},
    {"WSACreateEvent", 0, A::create, K::event, in_result},
    {"OpenEvent", 3, A::open, K::event, in_result, absent, 2},
    {"SetEvent", 1, A::signal, K::event},
    {"WSASetEvent", 1, A::signal, K::event},
    {"ResetEvent", 1, A::use, K::event},
    {"WSAResetEvent", 1, A::use, K::event},
    {"PulseEvent", 1, A::pulse, K::event},
    {"WSACloseEvent", 1, A::destroy, K::event},
    {"WSAEventSelect", 3, A::watch, K::event, 1},
    {"RegNotifyChangeKeyValue", 5, A::watch, K::event, 3},
    {"SetEventWhenCallbackReturns", 2, A::watch, K::event, 1},

    {"CreateSemaphore", 4, A::create, K::semaphore, in_result, absent, 3},
    {"CreateSemaphoreEx", 6, A::create, K::semaphore, in_result, absent, 3},
    {"OpenSemaphore", 3, A::open, K::semaphore, in_result, absent, 2},
    {"ReleaseSemaphore", 3, A::release, K::semaphore},
    {"ReleaseSemaphoreWhenCallbackReturns", 3, A::watch, K::semaphore, 1},

    {"CreateMutex", 3, A::create, K::mutex, in_result, absent, 2},
    {"CreateMutexEx", 4, A::create, K::mutex, in_result, absent, 1},
    {"OpenMutex", 3, A::open, K::mutex, in_result, absent, 2},
    {"ReleaseMutex", 1, A::release, K::mutex},

    {"CreateWaitableTimer", 3, A::create, K::waitable_timer, in_result, absent, 2},
    {"CreateWaitableTimerEx", 4, A::create, K::waitable_timer, in_result, absent, 1},
    {"OpenWaitableTimer", 3, A::open, K::waitable_timer, in_result, absent, 2},
    {"SetWaitableTimer", 6, A::use, K::waitable_timer},
    {"SetWaitableTimerEx", 7, A::use, K::waitable_timer},
    {"CancelWaitableTimer", 1, A::use, K::waitable_timer},

    {"CreateTimerQueue", 0, A::create, K::timer_queue, in_result},
    {"DeleteTimerQueue", 1, A::destroy, K::timer_queue},
    {"DeleteTimerQueueEx", 2, A::destroy, K::timer_queue},
    {"CreateTimerQueueTimer", 7, A::create, K::queue_timer},
    {"CreateTimerQueueTimer", 7, A::use, K::timer_queue, 1},
    {"ChangeTimerQueueTimer", 4, A::use, K::queue_timer, 1},
    {"DeleteTimerQueueTimer", 3, A::destroy, K::queue_timer, 1},

    {"CreateThreadpool", 1, A::create, K::pool, in_result},
    {"SetThreadpoolThreadMaximum", 2, A::use, K::pool},
    {"SetThreadpoolThreadMinimum", 2, A::use, K::pool},
    {"SetThreadpoolCallbackPool", 2, A::use, K::pool, 1},
    {"CloseThreadpool", 1, A::destroy, K::pool},
    {"CreateThreadpoolWork", 3, A::create, K::pool_work, in_result},
    {"SubmitThreadpoolWork", 1, A::use, K::pool_work},
    {"WaitForThreadpoolWorkCallbacks", 2, A::use, K::pool_work},
    {"CloseThreadpoolWork", 1, A::destroy, K::pool_work},
    {"CreateThreadpoolTimer", 3, A::create, K::pool_timer, in_result},
    {"SetThreadpoolTimer", 4, A::use, K::pool_timer},
    {"SetThreadpoolTimerEx", 4, A::use, K::pool_timer},
    {"WaitForThreadpoolTimerCallbacks", 2, A::use, K::pool_timer},
    {"CloseThreadpoolTimer", 1, A::destroy, K::pool_timer},
    {"CreateThreadpoolWait", 3, A::create, K::pool_wait, in_result},
    {"SetThreadpoolWait", 3, A::use, K::pool_wait},
    {"SetThreadpoolWait", 3, A::watch, any, 1},
    {"WaitForThreadpoolWaitCallbacks", 2, A::use, K::pool_wait},
    {"CloseThreadpoolWait", 1, A::destroy, K::pool_wait},
    {"CreateThreadpoolIo", 4, A::create, K::pool_io, in_result},
    {"StartThreadpoolIo", 1, A::use, K::pool_io},
    {"CancelThreadpoolIo", 1, A::use, K::pool_io},
    {"WaitForThreadpoolIoCallbacks", 2, A::use, K::pool_io},
    {"CloseThreadpoolIo", 1, A::destroy, K::pool_io},
    {"CreateThreadpoolCleanupGroup", 0, A::create, K::cleanup_group, in_result},
    {"SetThreadpoolCallbackCleanupGroup", 3, A::use, K::cleanup_group, 1},
    {"CloseThreadpoolCleanupGroupMembers", 3, A::use, K::cleanup_group},
    {"CloseThreadpoolCleanupGroup", 1, A::destroy, K::cleanup_group},
    {"RegisterWaitForSingleObject", 6, A::create, K::registered_wait},
    {"RegisterWaitForSingleObject", 6, A::watch, any, 1},
    {"UnregisterWait", 1, A::destroy, K::registered_wait},
    {"UnregisterWaitEx", 2, A::destroy, K::registered_wait},

    {"CreateIoCompletionPort", 4, A::create, K::port, in_result},
    {"PostQueuedCompletionStatus", 4, A::signal, K::port},
    {"GetQueuedCompletionStatus", 5, A::use, K::port},
    {"GetQueuedCompletionStatusEx", 6, A::use, K::port},

    {"WaitForSingleObject", 2, A::wait, any, 0, 1},
    {"WaitForSingleObjectEx", 3, A::wait, any, 0, 1},
    {"SignalObjectAndWait", 4, A::signal, any},
    {"SignalObjectAndWait", 4, A::wait, any, 1, 2},
    {"WaitForMultipleObjects", 4, A::wait_many, any, 1, 3},
    {"WaitForMultipleObjectsEx", 5, A::wait_many, any, 1, 3},
    {"MsgWaitForMultipleObjects", 5, A::wait_many, any, 1, 3},
    {"MsgWaitForMultipleObjectsEx", 5, A::wait_many, any, 1, 2},
    {"WSAWaitForMultipleEvents", 5, A::wait_many, any, 1, 3},
    {"CoWaitForMultipleHandles", 5, A::wait_many, any, 3, 1},
    {"DuplicateHandle", 7, A::share, any, 1},
    {"SetHandleInformation", 3, A::share, any},
    {"CloseHandle", 1, A::destroy, any},

    {"CreateThread", 6, A::start_thread, any, in_result},
    {"_beginthreadex", 6, A::start_thread, any, in_result},
    {"_beginthread", 3, A::start_thread, any, in_result},
    {"TerminateThread", 2, A::kill_thread, any},

    // The native API. The Rtl forms of the locks above take the same arguments, and need no rows.
    {"NtCreateEvent", 5, A::create, K::event, 0, 3, 2},
    {"NtOpenEvent", 3, A::open, K::event, 0, absent, 2},
    {"NtSetEvent", 2, A::signal, K::event},
    {"NtResetEvent", 2, A::use, K::event},
    {"NtClearEvent", 1, A::use, K::event},
    {"NtPulseEvent", 2, A::pulse, K::event},
    {"NtCreateSemaphore", 5, A::create, K::semaphore, 0, absent, 2},
    {"NtOpenSemaphore", 3, A::open, K::semaphore, 0, absent, 2},
    {"NtReleaseSemaphore", 3, A::release, K::semaphore},
    {"NtCreateMutant", 4, A::create, K::mutex, 0, absent, 2},
    {"NtOpenMutant", 3, A::open, K::mutex, 0, absent, 2},
    {"NtReleaseMutant", 2, A::release, K::mutex},
    {"NtCreateTimer", 4, A::create, K::waitable_timer, 0, absent, 2},
    {"NtSetTimer", 7, A::use, K::waitable_timer},
    {"NtCancelTimer", 2, A::use, K::waitable_timer},
    {"NtCreateIoCompletion", 4, A::create, K::port},
    {"NtSetIoCompletion", 5, A::signal, K::port},
    {"NtRemoveIoCompletion", 5, A::use, K::port},
    {"NtWaitForSingleObject", 3, A::wait, any, 0, 2},
    {"NtSignalAndWaitForSingleObject", 4, A::signal, any},
    {"NtSignalAndWaitForSingleObject", 4, A::wait, any, 1, 3},
    {"NtWaitForMultipleObjects", 5, A::wait_many, any, 1, 4},
    {"NtReadFile", 9, A::watch, K::event, 1},
    {"NtWriteFile", 9, A::watch, K::event, 1},
    {"NtDeviceIoControlFile", 10, A::watch, K::event, 1},
    {"NtFsControlFile", 10, A::watch, K::event, 1},
    {"NtDuplicateObject", 7, A::share, any, 1},
    {"NtClose", 1, A::destroy, any},
    {"NtCreateThreadEx", 11, A::start_thread, any},
    {"RtlCreateUserThread", 10, A::start_thread, any, 8},
    {"NtTerminateThread", 2, A::kill_thread, any},
    {"RtlRunOnceInitialize", 1, A::initialise, K::init_once},
    {"RtlRunOnceExecuteOnce", 4, A::use, K::init_once},
};

constexpr KnownType types[] = {
    {"CRITICAL_SECTION", K::critical_section},
    {"RTL_CRITICAL_SECTION", K::critical_section},
    {"_RTL_CRITICAL_SECTION", K::critical_section},
    {"SRWLOCK", K::srw_lock},
    {"RTL_SRWLOCK", K::srw_lock},
    {"CONDITION_VARIABLE", K::condition_variable},
    {"RTL_CONDITION_VARIABLE", K::condition_variable},
    {"INIT_ONCE", K::init_once},
    {"RTL_RUN_ONCE", K::init_once},
    {"SYNCHRONIZATION_BARRIER", K::barrier},

    {"CCriticalSection", K::critical_section, true},
    {"CComCriticalSection", K::critical_section, true},
    {"CComAutoCriticalSection", K::critical_section, true},
    {"CComSafeDeleteCriticalSection", K::critical_section, true},
    {"CComAutoDeleteCriticalSection", K::critical_section, true},
    {"CEvent", K::event, true, 1, 2},
    {"CMutex", K::mutex, true, absent, 1},
    {"CSemaphore", K::semaphore, true, absent, 2},
    {"ATL::CEvent", K::event, true, 0},

    {"Wrappers::CriticalSection", K::critical_section, true},
    {"Wrappers::SRWLock", K::srw_lock, true},

    {"wil::critical_section", K::critical_section, true},
    {"wil::srwlock", K::srw_lock, true},
    {"wil::condition_variable", K::condition_variable, true},
    {"slim_event", K::event, true},
    {"slim_event_auto_reset", K::event, true},
    {"slim_event_manual_reset", K::event, true},
    {"unique_event", K::event, true, 0, 1},
    {"shared_event", K::event, true, 0, 1},
    {"unique_mutex", K::mutex, true, absent, 0},
    {"unique_semaphore", K::semaphore, true, absent, 2},
    {"unique_threadpool_work", K::pool_work, true},
    {"unique_threadpool_timer", K::pool_timer, true},
    {"unique_threadpool_wait", K::pool_wait, true},
    {"unique_threadpool_io", K::pool_io, true},
};

Apis find_exactly(std::string_view name) {
    static const auto index = [] {
        std::unordered_map<std::string_view, Apis> rows;
        for (const Api& api : functions) {
            rows.try_emplace(api.name, Apis{&api, &api}).first->second.last = &api + 1;
        }
        return rows;
    }();
    auto found = index.find(name);
    if (found == index.end() && (ends_with(name, "A") || ends_with(name, "W"))) {
        found = index.find(name.substr(0, name.size() - 1));
    }
    if (found == index.end() && starts_with(name, "Zw")) {
        found = index.find("Nt" + std::string(name.substr(2)));
    }
    if (found == index.end() && starts_with(name, "Rtl")) {
        const Apis plain = find_exactly(name.substr(3));
        const std::optional<Kind> kind = plain.empty() ? any : plain.first->kind;
        return kind && lives_in_a_variable(*kind) ? plain : Apis{};
    }
    return found == index.end() ? Apis{} : found->second;
}

}  // namespace

Apis find_function(std::string_view name) {
    Apis found = find_exactly(name);
    for (const std::string_view prefix : {"p", "pfn", "fn", "fp", "os", "_", "p_", "g_pfn"}) {
        if (found.empty() && starts_with(name, prefix)) {
            found = find_exactly(name.substr(prefix.size()));
        }
    }
    for (const std::string_view suffix : {"Func", "Fn", "Ptr", "Proc", "_"}) {
        if (found.empty() && ends_with(name, suffix)) {
            found = find_exactly(name.substr(0, name.size() - suffix.size()));
        }
    }
    return found;
}

std::optional<Action> find_method(std::string_view name) {
    static const std::unordered_map<std::string_view, Action> methods = {
        {"Lock", A::acquire},
        {"Enter", A::acquire},
        {"LockExclusive", A::acquire},
        {"LockShared", A::acquire},
        {"lock", A::acquire},
        {"lock_exclusive", A::acquire},
        {"lock_shared", A::acquire},
        {"acquire", A::acquire},
        {"TryLock", A::try_acquire},
        {"try_lock", A::try_acquire},
        {"try_lock_exclusive", A::try_acquire},
        {"try_lock_shared", A::try_acquire},
        {"Unlock", A::release},
        {"Leave", A::release},
        {"Release", A::release},
        {"ReleaseMutex", A::release},
        {"ReleaseSemaphore", A::release},
        {"wait", A::wait},
        {"wait_for", A::wait},
        {"Set", A::signal},
        {"SetEvent", A::signal},
        {"SetEvent_scope_exit", A::signal},
        {"notify_one", A::signal},
        {"notify_all", A::signal},
        {"Pulse", A::pulse},
        {"PulseEvent", A::pulse},
        {"Reset", A::use},
        {"ResetEvent", A::use},
        {"is_signaled", A::use},
        {"Init", A::initialise},
        {"Create", A::create},
        {"create", A::create},
        {"try_create", A::create},
        {"Open", A::open},
        {"open", A::open},
        {"try_open", A::open},
        {"Term", A::destroy},
        {"Close", A::destroy},
    };
    const auto found = methods.find(name);
    return found == methods.end() ? std::nullopt : std::optional(found->second);
}

const KnownType* find_type(std::string_view name) {
    static const auto index = [] {
        std::unordered_map<std::string_view, const KnownType*> rows;
        for (const KnownType& type : types) {
            rows.emplace(type.name, &type);
        }
        return rows;
    }();
    for (const std::string_view policy : {"_nothrow", "_failfast", "_nowait", "_nocancel"}) {
        if (ends_with(name, policy)) {
            name.remove_suffix(policy.size());
        }
    }
    auto found = index.find(name);
    if (found == index.end()) {
        found = index.find(last_component(name));
    }
    return found == index.end() ? nullptr : found->second;
}

bool is_guard_type(std::string_view name) {
    return is_one_of(last_component(name),
                     {"CSingleLock", "CComCritSecLock", "CCritSecLock", "CMutexLock"});
}

bool is_native(std::string_view name) {
    return starts_with(name, "Nt") || starts_with(name, "Zw") || starts_with(name, "Rtl");
}

bool is_unread_native_call(std::string_view name) {
    const auto topics = {"Event", "Wait",     "Mutant", "Semaphore", "Lock",    "Resource",
                         "Alert", "Critical", "Wake",   "Barrier",   "RunOnce", "IoCompletion"};
    return is_native(name) && find_exactly(name).empty() &&
           std::any_of(topics.begin(), topics.end(),
                       [&](const char* topic) { return contains(name, topic); });
}

bool is_interlocked(std::string_view name) {
    return starts_with(name, "Interlocked") || starts_with(name, "_Interlocked");
}

bool is_win32_name(std::string_view name) {
    const KnownType* type = find_type(name);
    return !find_exactly(name).empty() || (type != nullptr && !type->is_wrapper) ||
           is_interlocked(name) || is_one_of(name, {"HANDLE", "INVALID_HANDLE_VALUE", "INFINITE"});
}

bool is_synchronisation(std::string_view word) {
    return !find_function(word).empty() || find_type(word) != nullptr || is_guard_type(word) ||
           is_interlocked(word) || is_one_of(word, {"HANDLE", "wil", "ERROR_ALREADY_EXISTS"});
}

}  // namespace lockstep::audit
