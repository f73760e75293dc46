// SRW locks, condition variables, waits on an address and barriers.
#include <limits>

#include "checker/engine/failure.hpp"
#include "checker/sync/address_wait.hpp"
#include "checker/sync/barrier.hpp"
#include "checker/sync/condition.hpp"
#include "checker/win32/critical_sections.hpp"
#include "checker/win32/results.hpp"

namespace lockstep::checker {
namespace {

Lock& srw_lock(SRWLOCK* memory) {
    Lock& lock = zero_initialised<Lock>(memory, "SRW lock");
    lock.queued_writer_blocks_readers = true;
    return lock;
}

Condition& condition_at(CONDITION_VARIABLE* memory) {
    return zero_initialised<Condition>(memory, "condition variable");
}

BOOL unless_timed_out(bool in_time) {
    if (in_time) trace_result("TRUE");
    return in_time ? TRUE : fail_with(ERROR_TIMEOUT);
}

}  // namespace

LOCKSTEP_EXPORT void InitializeSRWLock(PSRWLOCK lock) {
    enter_win32("InitializeSRWLock", Family::locks);
    store_required(&lock->Ptr, nullptr);
}

LOCKSTEP_EXPORT LOCKSTEP_HOT void AcquireSRWLockExclusive(PSRWLOCK lock) {
    enter_win32("AcquireSRWLockExclusive", Family::locks);
    srw_lock(lock).acquire(LockMode::exclusive);
}

LOCKSTEP_EXPORT void AcquireSRWLockShared(PSRWLOCK lock) {
    enter_win32("AcquireSRWLockShared", Family::locks);
    srw_lock(lock).acquire(LockMode::shared);
}

LOCKSTEP_EXPORT BOOLEAN TryAcquireSRWLockExclusive(PSRWLOCK lock) {
    enter_win32("TryAcquireSRWLockExclusive", Family::locks);
    return traced_truth(srw_lock(lock).try_acquire(LockMode::exclusive)) ? TRUE : FALSE;
}

LOCKSTEP_EXPORT BOOLEAN TryAcquireSRWLockShared(PSRWLOCK lock) {
    enter_win32("TryAcquireSRWLockShared", Family::locks);
    return traced_truth(srw_lock(lock).try_acquire(LockMode::shared)) ? TRUE : FALSE;
}

LOCKSTEP_EXPORT LOCKSTEP_HOT void ReleaseSRWLockExclusive(PSRWLOCK lock) {
    enter_win32("ReleaseSRWLockExclusive", Family::locks);
    srw_lock(lock).release(LockMode::exclusive);
}

LOCKSTEP_EXPORT void ReleaseSRWLockShared(PSRWLOCK lock) {
    enter_win32("ReleaseSRWLockShared", Family::locks);
    srw_lock(lock).release(LockMode::shared);
}

LOCKSTEP_EXPORT void InitializeConditionVariable(PCONDITION_VARIABLE condition) {
    enter_win32("InitializeConditionVariable", Family::conditions);
    store_required(&condition->Ptr, nullptr);
}

LOCKSTEP_EXPORT BOOL SleepConditionVariableCS(PCONDITION_VARIABLE condition,
                                              PCRITICAL_SECTION section, DWORD milliseconds) {
    enter_win32("SleepConditionVariableCS", Family::conditions);
    Lock& lock = section_lock(section);
    const bool in_time =
        condition_at(condition).wait(lock, LockMode::exclusive, deadline_in(milliseconds));
    show_owner(section, lock);
    return unless_timed_out(in_time);
}

LOCKSTEP_EXPORT BOOL SleepConditionVariableSRW(PCONDITION_VARIABLE condition, PSRWLOCK lock,
                                               DWORD milliseconds, ULONG flags) {
    enter_win32("SleepConditionVariableSRW", Family::conditions);
    const LockMode mode =
        (flags & CONDITION_VARIABLE_LOCKMODE_SHARED) != 0 ? LockMode::shared : LockMode::exclusive;
    return unless_timed_out(
        condition_at(condition).wait(srw_lock(lock), mode, deadline_in(milliseconds)));
}

LOCKSTEP_EXPORT void WakeConditionVariable(PCONDITION_VARIABLE condition) {
    enter_win32("WakeConditionVariable", Family::conditions);
    condition_at(condition).wake_one();
}

LOCKSTEP_EXPORT void WakeAllConditionVariable(PCONDITION_VARIABLE condition) {
    enter_win32("WakeAllConditionVariable", Family::conditions);
    condition_at(condition).wake_all();
}

LOCKSTEP_EXPORT BOOL WaitOnAddress(volatile void* address, PVOID undesired, SIZE_T size,
                                   DWORD milliseconds) {
    enter_win32("WaitOnAddress", Family::addresses);
    if (size != 1 && size != 2 && size != 4 && size != 8) return fail_with(ERROR_INVALID_PARAMETER);
    check_alive(undesired, size);
    return unless_timed_out(wait_on_address({address, size}, undesired,
                                            deadline_in(milliseconds)) != AddressWait::timed_out);
}

LOCKSTEP_EXPORT void WakeByAddressSingle(PVOID address) {
    enter_win32("WakeByAddressSingle", Family::addresses);
    wake_by_address(address, 1);
}

LOCKSTEP_EXPORT void WakeByAddressAll(PVOID address) {
    enter_win32("WakeByAddressAll", Family::addresses);
    wake_by_address(address, std::numeric_limits<unsigned>::max());
}

LOCKSTEP_EXPORT BOOL InitializeSynchronizationBarrier(LPSYNCHRONIZATION_BARRIER barrier,
                                                      LONG threads, LONG spin_count) {
    enter_win32("InitializeSynchronizationBarrier", Family::barriers);
    if (threads <= 0 || spin_count < -1) return fail_with(ERROR_INVALID_PARAMETER);
    check_write(barrier, sizeof *barrier);
    make<Barrier>(barrier, threads);
    return TRUE;
}

LOCKSTEP_EXPORT BOOL EnterSynchronizationBarrier(LPSYNCHRONIZATION_BARRIER barrier,
                                                 DWORD /*flags*/) {
    enter_win32("EnterSynchronizationBarrier", Family::barriers);
    return Barrier::at(barrier).arrive() ? TRUE : FALSE;
}

LOCKSTEP_EXPORT BOOL DeleteSynchronizationBarrier(LPSYNCHRONIZATION_BARRIER barrier) {
    enter_win32("DeleteSynchronizationBarrier", Family::barriers);
    Barrier::at(barrier).destroy();
    return TRUE;
}

}  // namespace lockstep::checker
