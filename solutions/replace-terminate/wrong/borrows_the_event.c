// expect: assertion in "two watchers share the event"
// It wakes its thread through the caller's event, and another watcher may get the wake.
#include "watcher.h"

#include <process.h>
#include <stdlib.h>

struct watcher {
    HANDLE changed;
    HANDLE thread;
    volatile LONG stopping;
    void (*handler)(void*);
    void* context;
};

static unsigned __stdcall watch(void* argument) {
    const watcher* w = argument;
    while (WaitForSingleObject(w->changed, INFINITE) == WAIT_OBJECT_0 && !w->stopping)
        w->handler(w->context);
    return 0;
}

watcher* watcher_start(HANDLE changed, void (*handler)(void*), void* context) {
    watcher* w = calloc(1, sizeof *w);
    if (w == NULL) return NULL;
    w->changed = changed;
    w->handler = handler;
    w->context = context;
    w->thread = (HANDLE)_beginthreadex(NULL, 0, watch, w, 0, NULL);
    if (w->thread != NULL) return w;
    free(w);
    return NULL;
}

void watcher_stop(watcher* w) {
    InterlockedExchange(&w->stopping, TRUE);
    SetEvent(w->changed);
    WaitForSingleObject(w->thread, INFINITE);
    CloseHandle(w->thread);
    free(w);
}
