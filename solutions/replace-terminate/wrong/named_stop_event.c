// expect: assertion in "two watchers share the event"
// The stop event has a fixed name, so stopping one watcher stops them all.
#include "watcher.h"

#include <process.h>
#include <stdlib.h>

struct watcher {
    HANDLE changed;
    HANDLE thread;
    HANDLE stop;
    void (*handler)(void*);
    void* context;
};

static unsigned __stdcall watch(void* argument) {
    const watcher* w = argument;
    const HANDLE handles[] = {w->stop, w->changed};
    while (WaitForMultipleObjects(2, handles, FALSE, INFINITE) == WAIT_OBJECT_0 + 1)
        w->handler(w->context);
    return 0;
}

watcher* watcher_start(HANDLE changed, void (*handler)(void*), void* context) {
    watcher* w = calloc(1, sizeof *w);
    if (w == NULL) return NULL;
    w->changed = changed;
    w->handler = handler;
    w->context = context;
    w->stop = CreateEvent(NULL, TRUE, FALSE, TEXT("WatcherStop"));
    if (w->stop == NULL) {
        free(w);
        return NULL;
    }
    w->thread = (HANDLE)_beginthreadex(NULL, 0, watch, w, 0, NULL);
    if (w->thread != NULL) return w;
    CloseHandle(w->stop);
    free(w);
    return NULL;
}

void watcher_stop(watcher* w) {
    SetEvent(w->stop);
    WaitForSingleObject(w->thread, INFINITE);
    CloseHandle(w->stop);
    CloseHandle(w->thread);
    free(w);
}
