// expect: api-misuse in "a list is empty, long or repetitive"
// Backing off forgets that a repeat was never taken.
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
            if (taken != held) ReleaseSRWLockExclusive(locks[taken]);
        }
        return next;
    }
    return count;
}

void lock_all(SRWLOCK* const locks[], size_t count) {
    size_t first = 0;
    while (first < count) {
        AcquireSRWLockExclusive(locks[first]);
        const size_t busy = try_the_rest(locks, count, first);
        if (busy < count) ReleaseSRWLockExclusive(locks[first]);
        first = busy;
    }
}

void unlock_all(SRWLOCK* const locks[], size_t count) {
    for (size_t i = 0; i < count; ++i) {
        if (!is_repeat(locks, i)) ReleaseSRWLockExclusive(locks[i]);
    }
}
