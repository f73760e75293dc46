// expect: deadlock in "other code uses the same locks"
// Its callers agree on an order, which other code does not keep.
#include "lock_all.h"

#include <stdint.h>
#include <stdlib.h>

typedef struct {
    SRWLOCK** locks;
    size_t count;
} lock_set;

static int by_address(const void* left, const void* right) {
    const uintptr_t a = (uintptr_t) * (SRWLOCK* const*)left;
    const uintptr_t b = (uintptr_t) * (SRWLOCK* const*)right;
    return (a > b) - (a < b);
}

static lock_set make_set(SRWLOCK* const locks[], size_t count) {
    lock_set set = {calloc(count + 1, sizeof(SRWLOCK*)), 0};
    if (set.locks == NULL) abort();
    for (size_t i = 0; i < count; ++i) set.locks[i] = locks[i];
    qsort(set.locks, count, sizeof(SRWLOCK*), by_address);
    for (size_t i = 0; i < count; ++i) {
        if (i == 0 || set.locks[i] != set.locks[set.count - 1])
            set.locks[set.count++] = set.locks[i];
    }
    return set;
}

void lock_all(SRWLOCK* const locks[], size_t count) {
    const lock_set set = make_set(locks, count);
    for (size_t i = 0; i < set.count; ++i) AcquireSRWLockExclusive(set.locks[i]);
    free(set.locks);
}

void unlock_all(SRWLOCK* const locks[], size_t count) {
    const lock_set set = make_set(locks, count);
    for (size_t i = 0; i < set.count; ++i) ReleaseSRWLockExclusive(set.locks[i]);
    free(set.locks);
}
