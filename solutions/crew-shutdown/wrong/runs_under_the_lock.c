// expect: assertion in "no job waits while a worker is idle"
// A job runs with the lock held, so only one runs at a time.
#include <process.h>
#include <stdlib.h>

#include "crew.h"

enum { MAX_WORKERS = 8, CAPACITY = 64 };

typedef struct {
    void (*run)(void*);
    void* context;
} task;

struct crew {
    CRITICAL_SECTION lock;
    HANDLE queued;
    HANDLE stop;
    task queue[CAPACITY];
    unsigned head;
    unsigned count;
    BOOL stopping;
    HANDLE workers[MAX_WORKERS];
    unsigned worker_count;
};

static unsigned __stdcall work(void* argument) {
    crew* c = argument;
    const HANDLE reasons[] = {c->queued, c->stop};
    while (WaitForMultipleObjects(2, reasons, FALSE, INFINITE) == WAIT_OBJECT_0) {
        EnterCriticalSection(&c->lock);
        const task next = c->queue[c->head];
        c->head = (c->head + 1) % CAPACITY;
        --c->count;
        next.run(next.context);
        LeaveCriticalSection(&c->lock);
    }
    return 0;
}

crew* crew_start(unsigned workers) {
    crew* c = calloc(1, sizeof *c);
    if (c == NULL) return NULL;
    InitializeCriticalSection(&c->lock);
    c->queued = CreateSemaphoreW(NULL, 0, CAPACITY, NULL);
    c->stop = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (c->queued == NULL || c->stop == NULL) {
        crew_destroy(c);
        return NULL;
    }
    while (c->worker_count < workers) {
        HANDLE worker = (HANDLE)_beginthreadex(NULL, 0, work, c, 0, NULL);
        if (worker == NULL) {
            crew_stop(c);
            crew_destroy(c);
            return NULL;
        }
        c->workers[c->worker_count++] = worker;
    }
    return c;
}

BOOL crew_submit(crew* c, void (*job)(void*), void* context) {
    EnterCriticalSection(&c->lock);
    const BOOL accepted = !c->stopping && c->count < CAPACITY;
    if (accepted) {
        c->queue[(c->head + c->count++) % CAPACITY] = (task){job, context};
        ReleaseSemaphore(c->queued, 1, NULL);
    }
    LeaveCriticalSection(&c->lock);
    return accepted;
}

void crew_stop(crew* c) {
    EnterCriticalSection(&c->lock);
    c->stopping = TRUE;
    LeaveCriticalSection(&c->lock);
    SetEvent(c->stop);
    for (unsigned i = 0; i < c->worker_count; ++i) WaitForSingleObject(c->workers[i], INFINITE);
}

void crew_destroy(crew* c) {
    for (unsigned i = 0; i < c->worker_count; ++i) CloseHandle(c->workers[i]);
    if (c->queued != NULL) CloseHandle(c->queued);
    if (c->stop != NULL) CloseHandle(c->stop);
    DeleteCriticalSection(&c->lock);
    free(c);
}
