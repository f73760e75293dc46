// expect: assertion in "no waiter is left behind"
// The count shares its word with a flag and keeps only 24 bits, so a latch of 2^24 starts open.
#include "latch.h"

#include <stdlib.h>

#define COUNT_BITS 0x00FFFFFF
#define HAS_SLEEPER 0x40000000

struct latch {
    volatile LONG word;
};

latch* latch_create(LONG count) {
    latch* l = calloc(1, sizeof *l);
    if (l) l->word = count & COUNT_BITS;
    return l;
}

void latch_count_down(latch* l) {
    void* key = (void*)&l->word;
    if (InterlockedDecrement(&l->word) == HAS_SLEEPER) WakeByAddressAll(key);
}

BOOL latch_try_wait(latch* l) {
    return (l->word & COUNT_BITS) == 0;
}

void latch_wait(latch* l) {
    while (!latch_try_wait(l)) {
        LONG seen = InterlockedOr(&l->word, HAS_SLEEPER) | HAS_SLEEPER;
        if (seen & COUNT_BITS) WaitOnAddress(&l->word, &seen, sizeof seen, INFINITE);
    }
}

void latch_destroy(latch* l) {
    free(l);
}
