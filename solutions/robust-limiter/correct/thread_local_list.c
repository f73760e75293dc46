// Each thread keeps a list of the seats that it holds, and never waits for those.
#include "seats.h"

#include <stdlib.h>

typedef struct place {
    HANDLE mutex;
    struct place* next_held;  // guarded by mutex
} place;

struct seats {
    unsigned count;
    place places[SEATS_MAX];
};

static _Thread_local place* held;

// The link that points at `wanted`, or the null one at the end.
static place** find_held(const place* wanted) {
    place** link = &held;
    while (*link != NULL && *link != wanted) link = &(*link)->next_held;
    return link;
}

seats* seats_create(unsigned count) {
    seats* s = calloc(1, sizeof *s);
    if (s == NULL) return NULL;
    for (; s->count < count; ++s->count) {
        s->places[s->count].mutex = CreateMutex(NULL, FALSE, NULL);
        if (s->places[s->count].mutex == NULL) {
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
    for (unsigned i = s->count; i-- > 0;) {
        if (*find_held(&s->places[i]) != NULL) continue;
        handles[others] = s->places[i].mutex;
        numbers[others++] = i;
    }
    const DWORD waited = WaitForMultipleObjects(others, handles, FALSE, timeout_ms);
    if (waited == WAIT_TIMEOUT || waited == WAIT_FAILED) return SEAT_TIMED_OUT;
    const BOOL is_abandoned = waited >= WAIT_ABANDONED_0;
    *seat = numbers[waited - (is_abandoned ? WAIT_ABANDONED_0 : WAIT_OBJECT_0)];
    s->places[*seat].next_held = held;
    held = &s->places[*seat];
    return is_abandoned ? SEAT_RECOVERED : SEAT_TAKEN;
}

BOOL seats_leave(seats* s, unsigned seat) {
    place** link = find_held(&s->places[seat]);
    if (*link == NULL) return FALSE;
    *link = (*link)->next_held;
    return ReleaseMutex(s->places[seat].mutex);
}

void seats_destroy(seats* s) {
    for (unsigned i = 0; i < s->count; ++i) CloseHandle(s->places[i].mutex);
    free(s);
}
