// expect: assertion in "stop waits for a slow handler, and wins the tie"
// The flag is read only before the wait, in which a change beats the nudge.
#include "watcher.h"

#include <process.h>
#include <stdlib.h>

struct watcher {
    volatile LONG quit;
    HANDLE changed, nudge, thread;
    void (*handler)(void*);
    void* context;
};

static unsigned __stdcall loop(void* argument) {
    watcher* w = argument;
    const HANDLE either[] = {w->changed, w->nudge};
    while (!w->quit) {
        const DWORD got = WaitForMultipleObjects(2, either, FALSE, INFINITE);
        if (got == WAIT_FAILED) return 1;
        if (got == WAIT_OBJECT_0) w->handler(w->context);
    }
    return 0;
}

watcher* watcher_start(HANDLE changed, void (*handler)(void*), void* context) {
    watcher* w = malloc(sizeof *w);
    if (!w) return NULL;
    *w = (watcher){.changed = changed, .handler = handler, .context = context};
    if ((w->nudge = CreateEventW(NULL, FALSE, FALSE, NULL)) == NULL) goto no_event;
    if ((w->thread = (HANDLE)_beginthreadex(NULL, 0, loop, w, 0, NULL)) == NULL) goto no_thread;
    return w;
no_thread:
    CloseHandle(w->nudge);
no_event:
    free(w);
    return NULL;
}

void watcher_stop(watcher* w) {
    InterlockedExchange(&w->quit, TRUE);
    SetEvent(w->nudge);
    WaitForSingleObject(w->thread, INFINITE);
    CloseHandle(w->thread);
    CloseHandle(w->nudge);
    free(w);
}
