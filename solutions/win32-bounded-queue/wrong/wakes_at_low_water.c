// expect: deadlock in "a full queue blocks its producers"
// Producers are woken only once a sixteenth of the queue is free, so one sleeps beside a free slot.
#include <stdlib.h>

#include "bounded_queue.h"

enum { MOST_VALUES = 1000 };

struct bounded_queue {
    SRWLOCK lock;
    CONDITION_VARIABLE has_room, has_value;
    unsigned capacity, head, count;
    BOOL closed;
    int values[MOST_VALUES];
};

bounded_queue* bq_create(unsigned capacity) {
    bounded_queue* q = calloc(1, sizeof *q);
    if (q != NULL) q->capacity = capacity;
    return q;
}

BOOL bq_push(bounded_queue* q, int value) {
    AcquireSRWLockExclusive(&q->lock);
    while (!q->closed && q->count == q->capacity)
        SleepConditionVariableSRW(&q->has_room, &q->lock, INFINITE, 0);
    const BOOL accepted = !q->closed;
    if (accepted) q->values[(q->head + q->count++) % q->capacity] = value;
    WakeConditionVariable(&q->has_value);
    ReleaseSRWLockExclusive(&q->lock);
    return accepted;
}

BOOL bq_pop(bounded_queue* q, int* value) {
    AcquireSRWLockExclusive(&q->lock);
    while (!q->closed && q->count == 0)
        SleepConditionVariableSRW(&q->has_value, &q->lock, INFINITE, 0);
    const BOOL found = q->count > 0;
    if (found) {
        *value = q->values[q->head];
        q->head = (q->head + 1) % q->capacity;
        --q->count;
    }
    if (q->count <= q->capacity * 15 / 16) WakeAllConditionVariable(&q->has_room);
    ReleaseSRWLockExclusive(&q->lock);
    return found;
}

void bq_close(bounded_queue* q) {
    AcquireSRWLockExclusive(&q->lock);
    q->closed = TRUE;
    WakeAllConditionVariable(&q->has_room);
    WakeAllConditionVariable(&q->has_value);
    ReleaseSRWLockExclusive(&q->lock);
}

void bq_destroy(bounded_queue* q) {
    free(q);
}
