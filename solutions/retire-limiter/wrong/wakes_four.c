// expect: deadlock in "blocked callers leave before the holder does"
// Stop is a semaphore that is released by four, so a fifth blocked caller is not woken.
#include "limiter.h"

#include <stdlib.h>

enum { RETIRING = 1, USER = 2, MAX_WAITERS = 4 };

struct limiter {
    HANDLE permits;
    HANDLE stop;
    volatile LONG state;
};

static void drop(limiter* l) {
    if (InterlockedAdd(&l->state, -USER) == RETIRING) WakeByAddressAll((void*)&l->state);
}

limiter* limiter_create(HANDLE permits) {
    limiter* l = calloc(1, sizeof *l);
    if (l == NULL) return NULL;
    l->permits = permits;
    l->stop = CreateSemaphore(NULL, 0, MAX_WAITERS, NULL);
    if (l->stop != NULL) return l;
    free(l);
    return NULL;
}

BOOL limiter_enter(limiter* l) {
    if (InterlockedAdd(&l->state, USER) & RETIRING) {
        drop(l);
        return FALSE;
    }
    const HANDLE handles[] = {l->stop, l->permits};
    if (WaitForMultipleObjects(ARRAYSIZE(handles), handles, FALSE, INFINITE) == WAIT_OBJECT_0 + 1)
        return TRUE;
    drop(l);
    return FALSE;
}

void limiter_leave(limiter* l) {
    ReleaseSemaphore(l->permits, 1, NULL);
    drop(l);
}

void limiter_retire(limiter* l) {
    InterlockedOr(&l->state, RETIRING);
    ReleaseSemaphore(l->stop, MAX_WAITERS, NULL);
    for (LONG seen; (seen = l->state) != RETIRING;)
        WaitOnAddress(&l->state, &seen, sizeof seen, INFINITE);
}

void limiter_destroy(limiter* l) {
    CloseHandle(l->stop);
    free(l);
}
