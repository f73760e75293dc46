// expect: data-race in "requests are remembered, and merge"
// A request that finds another pending returns at once, and so publishes nothing.
#include "reloader.h"

#include <stdlib.h>

struct reloader {
    SRWLOCK lock;  // guards the three flags
    CONDITION_VARIABLE changed;
    volatile BOOL requested;
    BOOL paused;
    BOOL stopped;
};

reloader* reloader_create(void) {
    reloader* r = calloc(1, sizeof *r);
    if (r == NULL) return NULL;
    InitializeSRWLock(&r->lock);
    InitializeConditionVariable(&r->changed);
    return r;
}

static void set_flag(reloader* r, volatile BOOL* flag, BOOL value) {
    AcquireSRWLockExclusive(&r->lock);
    *flag = value;
    ReleaseSRWLockExclusive(&r->lock);
}

void reloader_request(reloader* r) {
    if (r->requested) return;
    set_flag(r, &r->requested, TRUE);
    WakeConditionVariable(&r->changed);
}

void reloader_pause(reloader* r) {
    set_flag(r, &r->paused, TRUE);  // nobody can go on because of this, so nobody is woken
}

void reloader_resume(reloader* r) {
    set_flag(r, &r->paused, FALSE);
    WakeConditionVariable(&r->changed);  // at most one request is pending
}

void reloader_stop(reloader* r) {
    set_flag(r, &r->stopped, TRUE);
    WakeAllConditionVariable(&r->changed);
}

BOOL reloader_wait(reloader* r) {
    AcquireSRWLockExclusive(&r->lock);
    while (!r->stopped && (r->paused || !r->requested)) {
        SleepConditionVariableSRW(&r->changed, &r->lock, INFINITE, 0);
    }
    const BOOL reload = !r->stopped;  // was: stop came first in the array
    r->requested = FALSE;             // was: the event reset itself
    ReleaseSRWLockExclusive(&r->lock);
    return reload;
}

void reloader_destroy(reloader* r) {
    free(r);
}
