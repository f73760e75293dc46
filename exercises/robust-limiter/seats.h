#pragma once

#include <windows.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SEATS_MAX = 64 };

typedef struct seats seats;
typedef enum { SEAT_TAKEN, SEAT_RECOVERED, SEAT_TIMED_OUT } seat_status;

seats* seats_create(unsigned count);
seat_status seats_take(seats* s, DWORD timeout_ms, unsigned* seat);
BOOL seats_leave(seats* s, unsigned seat);  // `seat` is less than `count`
void seats_destroy(seats* s);

#ifdef __cplusplus
}
#endif
