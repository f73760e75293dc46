#include "work_queue.h"

#include <stdlib.h>

struct work_queue {
    HANDLE units;
    SRWLOCK lock;
    int items[WORK_CAPACITY];
    unsigned head;
    unsigned tail;
};

work_queue* work_create(void) {
    work_queue* q = calloc(1, sizeof *q);
    if (q == NULL) return NULL;
    InitializeSRWLock(&q->lock);
    q->units = CreateSemaphore(NULL, 0, WORK_CAPACITY, NULL);
    if (q->units != NULL) return q;
    free(q);
    return NULL;
}

void work_put(work_queue* q, int item) {
    ReleaseSemaphore(q->units, 1, NULL);
    AcquireSRWLockExclusive(&q->lock);
    q->items[q->tail++ % WORK_CAPACITY] = item;
    ReleaseSRWLockExclusive(&q->lock);
}

BOOL work_take(work_queue* q, HANDLE cancel, int* item) {
    const HANDLE handles[] = {q->units, cancel};
    WaitForMultipleObjects(2, handles, FALSE, INFINITE);
    if (WaitForSingleObject(cancel, 0) == WAIT_OBJECT_0) return FALSE;
    AcquireSRWLockExclusive(&q->lock);
    *item = q->items[q->head++ % WORK_CAPACITY];
    ReleaseSRWLockExclusive(&q->lock);
    ReleaseSemaphore(q->units, 1, NULL);
    return TRUE;
}

void work_destroy(work_queue* q) {
    CloseHandle(q->units);
    free(q);
}
