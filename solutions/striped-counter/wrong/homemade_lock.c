// expect: livelock in "two threads may share a stripe"
// A spin lock in the next word is still a lock: a thread that stalls in it stalls the others.
#include "striped_counter.h"

static volatile LONG64* word_of(striped_counter* counter, unsigned stripe) {
    return &counter->words[stripe * (size_t)(SC_WORDS / SC_STRIPES)];
}

void sc_add(striped_counter* counter, unsigned stripe, LONG64 amount) {
    volatile LONG64* word = word_of(counter, stripe);
    while (InterlockedExchange64(word + 1, 1) != 0) YieldProcessor();
    InterlockedExchangeAdd64(word, amount);
    InterlockedExchange64(word + 1, 0);
}

LONG64 sc_read(striped_counter* counter) {
    LONG64 sum = 0;
    for (unsigned stripe = 0; stripe < SC_STRIPES; ++stripe) sum += *word_of(counter, stripe);
    return sum;
}

LONG64 sc_drain(striped_counter* counter) {
    LONG64 sum = 0;
    for (unsigned stripe = 0; stripe < SC_STRIPES; ++stripe) {
        sum += InterlockedExchange64(word_of(counter, stripe), 0);
    }
    return sum;
}
