// expect: assertion in "beats go on, and a slow one is not overtaken"
// The due time is multiplied in 32 bits, so a period above 429,496 ms fires early.
#include "heartbeat.h"

#include <stdlib.h>

struct heartbeat {
    PTP_TIMER timer;
    SRWLOCK lock;
    BOOL stopping;
    DWORD period_ms;
    void (*beat)(void*);
    void* context;
};

static void arm(heartbeat* h) {
    ULARGE_INTEGER ticks;
    ticks.QuadPart =
        (ULONGLONG)(-(LONGLONG)(h->period_ms * 10000));  // in 100 ns; negative is relative
    FILETIME due = {ticks.LowPart, ticks.HighPart};
    SetThreadpoolTimer(h->timer, &due, 0, 0);
}

static void CALLBACK on_timer(PTP_CALLBACK_INSTANCE instance, void* context, PTP_TIMER timer) {
    (void)instance, (void)timer;
    heartbeat* h = context;
    h->beat(h->context);
    AcquireSRWLockExclusive(&h->lock);
    if (!h->stopping) arm(h);
    ReleaseSRWLockExclusive(&h->lock);
}

heartbeat* heartbeat_start(DWORD period_ms, void (*beat)(void*), void* context) {
    heartbeat* h = calloc(1, sizeof *h);
    if (h == NULL) return NULL;
    h->period_ms = period_ms;
    h->beat = beat;
    h->context = context;
    h->timer = CreateThreadpoolTimer(on_timer, h, NULL);
    if (h->timer == NULL) {
        free(h);
        return NULL;
    }
    arm(h);
    return h;
}

void heartbeat_stop(heartbeat* h) {
    AcquireSRWLockExclusive(&h->lock);
    h->stopping = TRUE;
    ReleaseSRWLockExclusive(&h->lock);
    SetThreadpoolTimer(h->timer, NULL, 0, 0);
    WaitForThreadpoolTimerCallbacks(h->timer, TRUE);
    CloseThreadpoolTimer(h->timer);
    free(h);
}
