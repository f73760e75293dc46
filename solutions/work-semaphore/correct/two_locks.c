// Producers and consumers have a lock each. The callers' bound keeps them to different slots.
#include "work_queue.h"

#include <stdlib.h>

struct work_queue {
    HANDLE units;
    SRWLOCK putting;  // guards tail
    SRWLOCK taking;   // guards head
    int items[WORK_CAPACITY];
    unsigned head;
    unsigned tail;
};

work_queue* work_create(void) {
    work_queue* q = calloc(1, sizeof *q);
    if (q == NULL) return NULL;
    InitializeSRWLock(&q->putting);
    InitializeSRWLock(&q->taking);
    q->units = CreateSemaphore(NULL, 0, WORK_CAPACITY, NULL);
    if (q->units != NULL) return q;
    free(q);
    return NULL;
}

void work_put(work_queue* q, int item) {
    AcquireSRWLockExclusive(&q->putting);
    q->items[q->tail++ % WORK_CAPACITY] = item;
    ReleaseSRWLockExclusive(&q->putting);
    ReleaseSemaphore(q->units, 1, NULL);  // only now is there something to claim
}

BOOL work_take(work_queue* q, HANDLE cancel, int* item) {
    const HANDLE handles[] = {cancel, q->units};  // if cancel wins, no unit is taken
    if (WaitForMultipleObjects(2, handles, FALSE, INFINITE) != WAIT_OBJECT_0 + 1) return FALSE;
    AcquireSRWLockExclusive(&q->taking);
    *item = q->items[q->head++ % WORK_CAPACITY];
    ReleaseSRWLockExclusive(&q->taking);
    return TRUE;
}

void work_destroy(work_queue* q) {
    CloseHandle(q->units);
    free(q);
}
