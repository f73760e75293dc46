// expect: deadlock in "callers with different lists all finish"
// Each caller has an order, but not the same one.
#include "lock_all.h"

static BOOL is_repeat(SRWLOCK* const locks[], size_t index) {
    for (size_t earlier = 0; earlier < index; ++earlier) {
        if (locks[earlier] == locks[index]) return TRUE;
    }
    return FALSE;
}

void lock_all(SRWLOCK* const locks[], size_t count) {
    for (size_t i = 0; i < count; ++i) {
        if (!is_repeat(locks, i)) AcquireSRWLockExclusive(locks[i]);
    }
}

void unlock_all(SRWLOCK* const locks[], size_t count) {
    for (size_t i = 0; i < count; ++i) {
        if (!is_repeat(locks, i)) ReleaseSRWLockExclusive(locks[i]);
    }
}
