// expect: assertion in "only the holder leaves a seat"
// A stranger's look at the mutex uses up the news of a death.
#include "seats.h"

#include <stdlib.h>

typedef enum { VACANT, OCCUPIED, ORPHANED } seat_state;

struct seats {
    unsigned count;
    HANDLE mutexes[SEATS_MAX];
    seat_state states[SEATS_MAX];  // each is guarded by its mutex
};

// Says whether the caller now owns one of the listed seats' mutexes, and gives its place in the
// list.
static BOOL own_any(seats* s, const unsigned list[], unsigned length, DWORD timeout_ms,
                    unsigned* place) {
    HANDLE handles[SEATS_MAX];
    for (unsigned i = 0; i < length; ++i) handles[i] = s->mutexes[list[i]];
    const DWORD waited = WaitForMultipleObjects(length, handles, FALSE, timeout_ms);
    if (waited >= WAIT_ABANDONED_0 && waited < WAIT_ABANDONED_0 + length) {
        *place = waited - WAIT_ABANDONED_0;
        s->states[list[*place]] = ORPHANED;  // the kernel says so only once
        return TRUE;
    }
    *place = waited - WAIT_OBJECT_0;
    return *place < length;
}

seats* seats_create(unsigned count) {
    seats* s = calloc(1, sizeof *s);
    if (s == NULL) return NULL;
    for (; s->count < count; ++s->count) {
        s->mutexes[s->count] = CreateMutex(NULL, FALSE, NULL);
        if (s->mutexes[s->count] == NULL) {
            seats_destroy(s);
            return NULL;
        }
    }
    return s;
}

seat_status seats_take(seats* s, DWORD timeout_ms, unsigned* seat) {
    unsigned candidates[SEATS_MAX];
    unsigned left = s->count;
    for (unsigned i = 0; i < left; ++i) candidates[i] = i;
    // A wait that finds the caller's own seat returns at once, so only the last one takes any time.
    unsigned place = 0;
    while (own_any(s, candidates, left, timeout_ms, &place)) {
        const unsigned found = candidates[place];
        const seat_state state = s->states[found];
        if (state != OCCUPIED) {
            s->states[found] = OCCUPIED;
            *seat = found;
            return state == ORPHANED ? SEAT_RECOVERED : SEAT_TAKEN;
        }
        ReleaseMutex(s->mutexes[found]);
        candidates[place] = candidates[--left];
    }
    return SEAT_TIMED_OUT;
}

BOOL seats_leave(seats* s, unsigned seat) {
    unsigned place = 0;
    if (!own_any(s, &seat, 1, 0, &place)) return FALSE;
    const BOOL is_holder = s->states[seat] == OCCUPIED;
    if (s->states[seat] == ORPHANED) s->states[seat] = VACANT;
    if (is_holder) {
        s->states[seat] = VACANT;
        ReleaseMutex(s->mutexes[seat]);  // for seats_take
    }
    ReleaseMutex(s->mutexes[seat]);  // for the wait above
    return is_holder;
}

void seats_destroy(seats* s) {
    for (unsigned i = 0; i < s->count; ++i) CloseHandle(s->mutexes[i]);
    free(s);
}
