// expect: assertion in "a forget may overlap a get"
// A second forget wipes out the mark of the first, so the old load can land as a new one's.
#include <stdlib.h>

#include "cache.h"

typedef enum { EMPTY, LOADING, SPOILT, READY } key_state;

struct cache {
    SRWLOCK lock;
    CONDITION_VARIABLE landed;
    key_state states[CACHE_KEYS];
    int values[CACHE_KEYS];
    cache_loader load;
    void* context;
};

cache* cache_create(cache_loader load, void* context) {
    cache* c = calloc(1, sizeof *c);
    if (c == NULL) return NULL;
    c->load = load;
    c->context = context;
    return c;
}

int cache_get(cache* c, int key) {
    AcquireSRWLockShared(&c->lock);
    const BOOL hit = c->states[key] == READY;
    int value = c->values[key];
    ReleaseSRWLockShared(&c->lock);
    if (hit) return value;

    AcquireSRWLockExclusive(&c->lock);
    while (c->states[key] == LOADING || c->states[key] == SPOILT)
        SleepConditionVariableSRW(&c->landed, &c->lock, INFINITE, 0);
    if (c->states[key] == EMPTY) {
        c->states[key] = LOADING;
        ReleaseSRWLockExclusive(&c->lock);
        value = c->load(key, c->context);
        AcquireSRWLockExclusive(&c->lock);
        c->values[key] = value;
        c->states[key] = c->states[key] == LOADING ? READY : EMPTY;
        WakeAllConditionVariable(&c->landed);
    }
    value = c->values[key];
    ReleaseSRWLockExclusive(&c->lock);
    return value;
}

void cache_forget(cache* c, int key) {
    AcquireSRWLockExclusive(&c->lock);
    c->states[key] = c->states[key] == LOADING ? SPOILT : EMPTY;
    ReleaseSRWLockExclusive(&c->lock);
}

void cache_destroy(cache* c) {
    free(c);
}
