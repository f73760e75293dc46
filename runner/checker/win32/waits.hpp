// Waits on kernel objects. As on Windows, a waiter is released inside the call that signals.
#pragma once

#include <array>

#include "checker/win32/kernel_object.hpp"

namespace lockstep::checker {

struct KernelWait {
    struct Target {
        HANDLE handle;
        KernelObject* object;
    };

    Thread* thread = nullptr;  ///< null for a wait of the thread pool
    Thread* taker = nullptr;   ///< for the pool: the thread that comes to own a mutex
    Action on_satisfied{};     ///< for the pool; it must take no step
    bool by_guest = false;
    bool for_all = false;
    bool is_join = false;  ///< it notices by itself that its threads have ended
    DWORD count = 0;
    DWORD result = WAIT_TIMEOUT;
    VectorClock learnt;
    std::array<Target, MAXIMUM_WAIT_OBJECTS> targets;
};

/// Satisfies `wait` now if it can, and otherwise leaves it pending.
bool start_wait(KernelWait& wait);

/// Says whether it was pending.
bool cancel_wait(const KernelWait& wait);

/// To be called when `object` may have become signalled.
void release_waiters(KernelObject& object);

/// The same for a pulse, which any waiter may miss.
void release_waiters_unless_missed(KernelObject& object);

/// A thread that `event` has released, but that has not yet run, may turn out to have missed it.
void let_waiters_miss(const KernelObject& event);

/// A suspended thread is passed over, so it must look again when it is resumed.
void retry_wait_of(const Thread& thread);

/// Fails if a pending wait uses `handle`, which is being closed.
void require_no_wait_on(HANDLE handle, KernelObject& object);

/// The rest of a call of WaitForMultipleObjectsEx, from its step on. With `also`, it waits on that
/// object too, as if it came after the handles.
DWORD wait_for_handles(DWORD count, const HANDLE* handles, bool for_all, DWORD milliseconds,
                       bool alertable, KernelObject* also = nullptr);

}  // namespace lockstep::checker
