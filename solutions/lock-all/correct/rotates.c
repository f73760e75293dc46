// It goes round the list from the lock that was busy, and yields before it begins again.
#include "lock_all.h"

static BOOL is_repeat(SRWLOCK* const locks[], size_t index) {
    for (size_t earlier = 0; earlier < index; ++earlier) {
        if (locks[earlier] == locks[index]) return TRUE;
    }
    return FALSE;
}

void lock_all(SRWLOCK* const locks[], size_t count) {
    size_t start = 0;
    size_t done = 0;
    while (done < count) {
        const size_t next = (start + done) % count;
        if (done == 0) {
            AcquireSRWLockExclusive(locks[next]);
        } else if (!is_repeat(locks, next) && !TryAcquireSRWLockExclusive(locks[next])) {
            while (done > 0) {
                const size_t taken = (start + --done) % count;
                if (!is_repeat(locks, taken)) ReleaseSRWLockExclusive(locks[taken]);
            }
            start = next;
            SwitchToThread();
            continue;
        }
        ++done;
    }
}

void unlock_all(SRWLOCK* const locks[], size_t count) {
    for (size_t i = 0; i < count; ++i) {
        if (!is_repeat(locks, i)) ReleaseSRWLockExclusive(locks[i]);
    }
}
