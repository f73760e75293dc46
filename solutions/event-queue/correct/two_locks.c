// Producers and consumers have a lock each. The callers' bound keeps them to different slots.
#include <stdlib.h>

#include "event_queue.h"

enum { capacity = 64 };

struct event_queue {
    HANDLE units;  // one for each job that nobody has claimed
    HANDLE closed;
    SRWLOCK putting;  // guards tail and is_closed
    SRWLOCK taking;   // guards head
    int jobs[capacity];
    unsigned head;
    unsigned tail;
    BOOL is_closed;
};

event_queue* eq_create(void) {
    event_queue* q = calloc(1, sizeof *q);
    if (q == NULL) return NULL;
    InitializeSRWLock(&q->putting);
    InitializeSRWLock(&q->taking);
    q->units = CreateSemaphore(NULL, 0, capacity, NULL);
    q->closed = CreateEvent(NULL, TRUE, FALSE, NULL);
    if (q->units != NULL && q->closed != NULL) return q;
    eq_destroy(q);
    return NULL;
}

BOOL eq_push(event_queue* q, int job) {
    AcquireSRWLockExclusive(&q->putting);
    const BOOL is_accepted = !q->is_closed;
    if (is_accepted) {
        q->jobs[q->tail++ % capacity] = job;
        ReleaseSemaphore(q->units, 1, NULL);  // under the lock, so that no close comes first
    }
    ReleaseSRWLockExclusive(&q->putting);
    return is_accepted;
}

BOOL eq_pop(event_queue* q, int* job) {
    const HANDLE handles[] = {q->units, q->closed};  // a job wins the tie
    if (WaitForMultipleObjects(2, handles, FALSE, INFINITE) != WAIT_OBJECT_0) return FALSE;
    AcquireSRWLockExclusive(&q->taking);
    *job = q->jobs[q->head++ % capacity];
    ReleaseSRWLockExclusive(&q->taking);
    return TRUE;
}

void eq_close(event_queue* q) {
    AcquireSRWLockExclusive(&q->putting);
    q->is_closed = TRUE;
    SetEvent(q->closed);
    ReleaseSRWLockExclusive(&q->putting);
}

void eq_destroy(event_queue* q) {
    if (q->units != NULL) CloseHandle(q->units);
    if (q->closed != NULL) CloseHandle(q->closed);
    free(q);
}
