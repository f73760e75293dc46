// expect: assertion in "a blocked caller holds nothing"
// It backs off from all but the lock that it began with.
#include "lock_all.h"

static BOOL is_repeat(SRWLOCK* const locks[], size_t index) {
    for (size_t earlier = 0; earlier < index; ++earlier) {
        if (locks[earlier] == locks[index]) return TRUE;
    }
    return FALSE;
}

// Locks the rest of the list and returns `count`, or locks nothing and returns the busy one's
// index.
static size_t try_the_rest(SRWLOCK* const locks[], size_t count, size_t held) {
    for (size_t next = 0; next < count; ++next) {
        if (next == held || is_repeat(locks, next)) continue;
        if (TryAcquireSRWLockExclusive(locks[next])) continue;
        for (size_t taken = 0; taken < next; ++taken) {
            if (taken != held && !is_repeat(locks, taken)) ReleaseSRWLockExclusive(locks[taken]);
        }
        return next;
    }
    return count;
}

void lock_all(SRWLOCK* const locks[], size_t count) {
    if (count == 0) return;
    AcquireSRWLockExclusive(locks[0]);
    for (size_t busy = try_the_rest(locks, count, 0); busy < count;
         busy = try_the_rest(locks, count, 0)) {
        AcquireSRWLockExclusive(locks[busy]);
        ReleaseSRWLockExclusive(locks[busy]);
    }
}

void unlock_all(SRWLOCK* const locks[], size_t count) {
    for (size_t i = 0; i < count; ++i) {
        if (!is_repeat(locks, i)) ReleaseSRWLockExclusive(locks[i]);
    }
}
