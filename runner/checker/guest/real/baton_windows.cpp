#include <windows.h>

#include <bitset>
#include <cstddef>

#include "baton.hpp"

namespace lockstep::real {
namespace {

SRWLOCK baton = SRWLOCK_INIT;
CONDITION_VARIABLE flag_raised = CONDITION_VARIABLE_INIT;

/// Whether this thread holds the baton, at each level of its calls.
struct Levels {
    std::bitset<1 << 16> holds;
    std::size_t depth = 0;
};

thread_local Levels levels;

void change(bool from, bool to) {
    if (to && !from) AcquireSRWLockExclusive(&baton);
    if (from && !to) ReleaseSRWLockExclusive(&baton);
}

// A scenario may be about to read the last error that the submission left.
void enter(bool hold) {
    const DWORD last_error = GetLastError();
    change(levels.holds[levels.depth], hold);
    levels.holds.set(++levels.depth, hold);
    SetLastError(last_error);
}

void leave() {
    const DWORD last_error = GetLastError();
    --levels.depth;
    change(levels.holds[levels.depth + 1], levels.holds[levels.depth]);
    SetLastError(last_error);
}

}  // namespace

Baton::Baton(bool hold) {
    enter(hold);
}

Baton::~Baton() {
    leave();
}

void wait_for(const bool& flag) {
    while (!flag) SleepConditionVariableSRW(&flag_raised, &baton, INFINITE, 0);
}

void raise(bool& flag) {
    flag = true;
    WakeAllConditionVariable(&flag_raised);
}

extern "C" {

void lockstep_enter_scenario(void*, void*) {
    enter(true);
}

void lockstep_leave_scenario(void*, void*) {
    leave();
}

void __cyg_profile_func_enter(void*, void*) {
    enter(false);
}

void __cyg_profile_func_exit(void*, void*) {
    leave();
}

// checks.flags renames the calls with which a scenario can block. These are the import slots that
// it then calls through.
#define LOCKSTEP_BLOCKING(name)                                       \
    decltype(&(name)) __imp_lockstep_##name = [](auto... arguments) { \
        const Baton released(false);                                  \
        return name(arguments...);                                    \
    }

LOCKSTEP_BLOCKING(WaitForSingleObject);
LOCKSTEP_BLOCKING(WaitForSingleObjectEx);
LOCKSTEP_BLOCKING(WaitForMultipleObjects);
LOCKSTEP_BLOCKING(WaitOnAddress);
LOCKSTEP_BLOCKING(Sleep);
LOCKSTEP_BLOCKING(SleepEx);
LOCKSTEP_BLOCKING(EnterCriticalSection);
LOCKSTEP_BLOCKING(AcquireSRWLockExclusive);
LOCKSTEP_BLOCKING(AcquireSRWLockShared);
LOCKSTEP_BLOCKING(SleepConditionVariableCS);
LOCKSTEP_BLOCKING(SleepConditionVariableSRW);
LOCKSTEP_BLOCKING(GetQueuedCompletionStatus);
LOCKSTEP_BLOCKING(GetOverlappedResult);
LOCKSTEP_BLOCKING(ReadFile);
LOCKSTEP_BLOCKING(WriteFile);

// Some versions of MinGW-w64 declare this one without dllimport.
BOOL lockstep_WaitOnAddress(volatile void* address, void* value, SIZE_T size, DWORD timeout) {
    return __imp_lockstep_WaitOnAddress(address, value, size, timeout);
}
}

}  // namespace lockstep::real
