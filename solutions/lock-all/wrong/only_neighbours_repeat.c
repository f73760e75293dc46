// expect: livelock in "a list is empty, long or repetitive"
// It sees a repeat only next to the first mention, and otherwise finds its own lock busy.
#include "lock_all.h"

static BOOL is_repeat(SRWLOCK* const locks[], size_t index) {
    return index > 0 && locks[index - 1] == locks[index];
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
