// expect: deadlock in "a pause holds a request back"
// The request's wake was used up during the pause, and the resume sends none.
#include "reloader.h"

#include <stdlib.h>

struct reloader {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    BOOL requested;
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

static void set_flag(reloader* r, BOOL* flag, BOOL value) {
    AcquireSRWLockExclusive(&r->lock);
    *flag = value;
    ReleaseSRWLockExclusive(&r->lock);
}

void reloader_request(reloader* r) {
    set_flag(r, &r->requested, TRUE);
    WakeConditionVariable(&r->changed);
}

void reloader_pause(reloader* r) {
    set_flag(r, &r->paused, TRUE);
}

void reloader_resume(reloader* r) {
    set_flag(r, &r->paused, FALSE);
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
    const BOOL reload = !r->stopped;
    r->requested = FALSE;
    ReleaseSRWLockExclusive(&r->lock);
    return reload;
}

void reloader_destroy(reloader* r) {
    free(r);
}
