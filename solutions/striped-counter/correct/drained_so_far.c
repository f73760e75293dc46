// The stripes only ever grow, and one more word says how much of their total has been drained.
#include "striped_counter.h"

enum { STRIDE = SC_CACHE_LINE / sizeof(LONG64), DRAINED = SC_STRIPES * STRIDE };

static LONG64 total(striped_counter* counter) {
    LONG64 sum = 0;
    for (size_t word = 0; word < DRAINED; word += STRIDE) sum += counter->words[word];
    return sum;
}

void sc_add(striped_counter* counter, unsigned stripe, LONG64 amount) {
    InterlockedExchangeAdd64(&counter->words[(size_t)stripe * STRIDE], amount);
}

LONG64 sc_read(striped_counter* counter) {
    const LONG64 drained = counter->words[DRAINED];  // first, so that the total includes it
    return total(counter) - drained;
}

LONG64 sc_drain(striped_counter* counter) {
    for (;;) {
        const LONG64 drained = counter->words[DRAINED];
        const LONG64 sum = total(counter);
        if (InterlockedCompareExchange64(&counter->words[DRAINED], sum, drained) == drained)
            return sum - drained;
    }
}
