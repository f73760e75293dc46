#include "reloader.h"

#include <stdlib.h>

struct reloader {
    HANDLE requested;  // auto-reset
    HANDLE running;    // manual-reset; clear while paused
    HANDLE stopped;    // manual-reset
};

reloader* reloader_create(void) {
    reloader* r = malloc(sizeof *r);
    if (r == NULL) return NULL;
    r->requested = CreateEvent(NULL, FALSE, FALSE, NULL);
    r->running = CreateEvent(NULL, TRUE, TRUE, NULL);
    r->stopped = CreateEvent(NULL, TRUE, FALSE, NULL);
    if (r->requested && r->running && r->stopped) return r;
    reloader_destroy(r);
    return NULL;
}

void reloader_request(reloader* r) {
    SetEvent(r->requested);
}

void reloader_pause(reloader* r) {
    ResetEvent(r->running);
}

void reloader_resume(reloader* r) {
    SetEvent(r->running);
}

void reloader_stop(reloader* r) {
    SetEvent(r->stopped);
}

static BOOL wait_unless_stopped(reloader* r, HANDLE event) {
    const HANDLE handles[] = {r->stopped, event};
    return WaitForMultipleObjects(2, handles, FALSE, INFINITE) == WAIT_OBJECT_0 + 1;
}

BOOL reloader_wait(reloader* r) {
    return wait_unless_stopped(r, r->running) && wait_unless_stopped(r, r->requested);
}

void reloader_destroy(reloader* r) {
    if (r->requested) CloseHandle(r->requested);
    if (r->running) CloseHandle(r->running);
    if (r->stopped) CloseHandle(r->stopped);
    free(r);
}
