#include "seats.h"

seats* seats_create(unsigned count) {
    (void)count;  // TODO
    return NULL;
}

seat_status seats_take(seats* s, DWORD timeout_ms, unsigned* seat) {
    (void)s;  // TODO
    (void)timeout_ms;
    *seat = 0;
    return SEAT_TIMED_OUT;
}

BOOL seats_leave(seats* s, unsigned seat) {
    (void)s;  // TODO
    (void)seat;
    return FALSE;
}

void seats_destroy(seats* s) {
    (void)s;  // TODO
}
