// expect: assertion in "a waiter blocks until the count is zero"
// Unless the count is 0, the flag is whatever the block held before.
#include "latch.h"

#include <stdlib.h>

struct latch {
    volatile LONG remaining;
    volatile LONG open;
};

latch* latch_create(LONG count) {
    latch* l = malloc(sizeof *l);
    if (l == NULL) return NULL;
    l->remaining = count;
    if (count == 0) l->open = 1;
    return l;
}

void latch_count_down(latch* l) {
    if (InterlockedDecrement(&l->remaining) == 0) {
        l->open = 1;
        WakeByAddressAll((void*)&l->open);
    }
}

void latch_wait(latch* l) {
    LONG seen;
    while ((seen = l->open) != 1) WaitOnAddress(&l->open, &seen, sizeof seen, INFINITE);
}

BOOL latch_try_wait(latch* l) {
    return l->open == 1;
}

void latch_destroy(latch* l) {
    free(l);
}
