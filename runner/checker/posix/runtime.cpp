// What the C++ runtime needs: static locals, call_once, thread_local and shared exceptions.
#include <algorithm>

#include "checker/memory/atomics.hpp"
#include "checker/posix/posix.hpp"
#include "checker/sync/once.hpp"
#include "checker/sync/steps.hpp"
#include "checker/sync/threads.hpp"

namespace lockstep::checker {
namespace {

// The library's own initialisations must outlast a schedule, since some precede the snapshot.
constexpr int done_for_good = 2;

struct SharedException {
    const void* exception;
    VectorClock released;
};

PerRun<RunVector<SharedException>> shared_exceptions;

/// A guard's first byte is the flag that compiled code tests; its second half is free.
Once& once_of_guard(void* guard) {
    return zero_initialised<Once>(static_cast<std::byte*>(guard) + 4, "static variable");
}

Once& once_of_flag(void* flag) {
    return zero_initialised<Once>(flag, "once flag");
}

}  // namespace

LOCKSTEP_EXPORT int lockstep_guard_acquire(void* guard, const void* caller) {
    enter_from(caller, "static initialisation", Dialect::neither, Family::once);
    return once_of_guard(guard).begin() ? 1 : 0;
}

LOCKSTEP_EXPORT void lockstep_guard_finish(void* guard, int initialised, const void* caller) {
    enter_from(caller, "static initialisation", Dialect::neither, Family::once);
    Once& once = once_of_guard(guard);
    take_step(&once);
    if (initialised != 0) atomic_store_now({guard, 1}, 1, Order::release);
    once.finish(initialised != 0);
}

LOCKSTEP_EXPORT int lockstep_once_begin(void* flag, const void* caller) {
    observe(flag);
    if (*static_cast<int*>(flag) == done_for_good) return 0;
    const Dialect dialect = is_library_code(caller) ? Dialect::neither : Dialect::standard;
    enter_from(caller, "pthread_once", dialect, Family::once);
    return once_of_flag(flag).begin() ? 1 : 0;
}

LOCKSTEP_EXPORT void lockstep_once_finish(void* flag, int initialised, const void* caller) {
    me().call = "pthread_once";
    me().site = caller;
    Once& once = once_of_flag(flag);
    take_step(&once);
    once.finish(initialised != 0);
    if (initialised != 0 && is_library_code(caller)) *static_cast<int*>(flag) = done_for_good;
}

/// For C. A C++ guest has its own, which an exception can pass through.
LOCKSTEP_EXPORT int lockstep_pthread_once(void* flag, void (*initialise)()) {
    const void* const caller = __builtin_return_address(0);
    if (lockstep_once_begin(flag, caller) == 0) return 0;
    initialise();
    lockstep_once_finish(flag, 1, caller);
    return 0;
}

LOCKSTEP_ALIAS(call_once, pthread_once);

LOCKSTEP_EXPORT int lockstep___cxa_thread_atexit_impl(void (*destructor)(void*), void* object,
                                                      void* /*library*/) {
    me().destructors.push_back({destructor, object});
    return 0;
}

LOCKSTEP_EXPORT void lockstep_exception_shared(const void* exception) {
    touch(exception);
    RunVector<SharedException>& all = *shared_exceptions;
    auto shared = std::find_if(all.rbegin(), all.rend(), [&](const SharedException& known) {
        return known.exception == exception;
    });
    VectorClock& clock = shared != all.rend()
                             ? shared->released
                             : all.emplace_back(SharedException{exception, {}}).released;
    acquire(clock);
    release(clock);
}

LOCKSTEP_EXPORT int lockstep_is_guest_code(const void* address) {
    return is_guest_code(address) ? 1 : 0;
}

}  // namespace lockstep::checker
