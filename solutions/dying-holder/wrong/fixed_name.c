// expect: deadlock in "a slow holder keeps the lock"
// The mutex has a fixed name, so two locks are one.
#include "spool_lock.h"

#include <stdlib.h>

struct spool_lock {
    HANDLE handle;
};

spool_lock* spool_create(void) {
    spool_lock* lock = calloc(1, sizeof *lock);
    if (lock == NULL) return NULL;
    lock->handle = CreateMutex(NULL, FALSE, TEXT("Local\\SpoolLock"));
    if (lock->handle != NULL) return lock;
    free(lock);
    return NULL;
}

spool_result spool_acquire(spool_lock* lock) {
    const DWORD waited = WaitForSingleObject(lock->handle, INFINITE);
    return waited == WAIT_ABANDONED ? SPOOL_HOLDER_DIED : SPOOL_TAKEN;
}

BOOL spool_release(spool_lock* lock) {
    return ReleaseMutex(lock->handle);
}

void spool_destroy(spool_lock* lock) {
    CloseHandle(lock->handle);
    free(lock);
}
