// expect: deadlock in "a dead holder's seat is recovered"
// A permit whose taker ends is simply gone.
#include "seats.h"

#include <stdlib.h>

struct seats {
    unsigned count;
    HANDLE permits[SEATS_MAX];
    volatile DWORD holders[SEATS_MAX];
};

seats* seats_create(unsigned count) {
    seats* s = calloc(1, sizeof *s);
    if (s == NULL) return NULL;
    for (; s->count < count; ++s->count) {
        s->permits[s->count] = CreateSemaphore(NULL, 1, 1, NULL);
        if (s->permits[s->count] == NULL) {
            seats_destroy(s);
            return NULL;
        }
    }
    return s;
}

seat_status seats_take(seats* s, DWORD timeout_ms, unsigned* seat) {
    HANDLE handles[SEATS_MAX];
    unsigned numbers[SEATS_MAX] = {0};
    unsigned others = 0;
    for (unsigned i = 0; i < s->count; ++i) {
        if (s->holders[i] == GetCurrentThreadId()) continue;
        handles[others] = s->permits[i];
        numbers[others++] = i;
    }
    const DWORD waited = WaitForMultipleObjects(others, handles, FALSE, timeout_ms);
    if (waited == WAIT_TIMEOUT || waited == WAIT_FAILED) return SEAT_TIMED_OUT;
    const BOOL is_abandoned = waited >= WAIT_ABANDONED_0;
    *seat = numbers[waited - (is_abandoned ? WAIT_ABANDONED_0 : WAIT_OBJECT_0)];
    s->holders[*seat] = GetCurrentThreadId();
    return is_abandoned ? SEAT_RECOVERED : SEAT_TAKEN;
}

BOOL seats_leave(seats* s, unsigned seat) {
    if (s->holders[seat] != GetCurrentThreadId()) return FALSE;
    s->holders[seat] = 0;
    return ReleaseSemaphore(s->permits[seat], 1, NULL);
}

void seats_destroy(seats* s) {
    for (unsigned i = 0; i < s->count; ++i) CloseHandle(s->permits[i]);
    free(s);
}
