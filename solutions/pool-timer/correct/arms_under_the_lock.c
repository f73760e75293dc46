// One function sets the timer, under the lock, so a beat may begin before heartbeat_start returns.
#include "heartbeat.h"

#include <stdlib.h>

#define TICKS_PER_MS 10000

struct heartbeat {
    CRITICAL_SECTION cs;
    BOOL alive;
    PTP_TIMER timer;
    FILETIME due;
    void (*beat)(void*);
    void* context;
};

static FILETIME from_now(DWORD ms) {
    LARGE_INTEGER t;
    t.QuadPart = -(LONGLONG)ms * TICKS_PER_MS;
    return (FILETIME){t.LowPart, (DWORD)t.HighPart};
}

static void schedule(heartbeat* h) {
    EnterCriticalSection(&h->cs);
    if (h->alive) SetThreadpoolTimer(h->timer, &h->due, 0, 0);
    LeaveCriticalSection(&h->cs);
}

static void CALLBACK fire(PTP_CALLBACK_INSTANCE instance, void* argument, PTP_TIMER timer) {
    (void)instance, (void)timer;
    heartbeat* h = argument;
    h->beat(h->context);
    schedule(h);
}

heartbeat* heartbeat_start(DWORD period_ms, void (*beat)(void*), void* context) {
    heartbeat* h = malloc(sizeof *h);
    if (!h) return NULL;
    *h = (heartbeat){.alive = TRUE, .due = from_now(period_ms), .beat = beat, .context = context};
    if ((h->timer = CreateThreadpoolTimer(fire, h, NULL)) == NULL) {
        free(h);
        return NULL;
    }
    InitializeCriticalSection(&h->cs);
    schedule(h);
    return h;
}

void heartbeat_stop(heartbeat* h) {
    EnterCriticalSection(&h->cs);
    h->alive = FALSE;
    SetThreadpoolTimer(h->timer, NULL, 0, 0);
    LeaveCriticalSection(&h->cs);
    WaitForThreadpoolTimerCallbacks(h->timer, TRUE);
    CloseThreadpoolTimer(h->timer);
    DeleteCriticalSection(&h->cs);
    free(h);
}
