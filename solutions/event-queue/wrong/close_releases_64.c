// expect: deadlock in "close wakes every consumer"
// The capacity bounds the jobs, but not the consumers that a close has to wake.
#include <stdlib.h>

#include "event_queue.h"

enum { CAPACITY = 64 };

struct event_queue {
    SRWLOCK lock;
    HANDLE news;
    int jobs[CAPACITY];
    int head, count;
    BOOL closed;
};

event_queue* eq_create(void) {
    event_queue* q = calloc(1, sizeof *q);
    if (q == NULL) return NULL;
    q->news = CreateSemaphore(NULL, 0, MAXLONG, NULL);
    if (q->news != NULL) return q;
    free(q);
    return NULL;
}

BOOL eq_push(event_queue* q, int job) {
    AcquireSRWLockExclusive(&q->lock);
    const BOOL accepted = !q->closed;
    if (accepted) q->jobs[(q->head + q->count++) % CAPACITY] = job;
    ReleaseSRWLockExclusive(&q->lock);
    if (accepted) ReleaseSemaphore(q->news, 1, NULL);
    return accepted;
}

BOOL eq_pop(event_queue* q, int* job) {
    AcquireSRWLockExclusive(&q->lock);
    while (q->count == 0 && !q->closed) {
        ReleaseSRWLockExclusive(&q->lock);
        WaitForSingleObject(q->news, INFINITE);
        AcquireSRWLockExclusive(&q->lock);
    }
    const BOOL found = q->count > 0;
    if (found) {
        *job = q->jobs[q->head];
        q->head = (q->head + 1) % CAPACITY;
        --q->count;
    }
    ReleaseSRWLockExclusive(&q->lock);
    return found;
}

void eq_close(event_queue* q) {
    AcquireSRWLockExclusive(&q->lock);
    q->closed = TRUE;
    ReleaseSRWLockExclusive(&q->lock);
    ReleaseSemaphore(q->news, CAPACITY, NULL);
}

void eq_destroy(event_queue* q) {
    CloseHandle(q->news);
    free(q);
}
