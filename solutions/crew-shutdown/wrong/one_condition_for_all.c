// expect: assertion in "no job waits while a worker is idle"
// Every crew shares one condition variable, so a wake may go to another crew's worker.
#include "crew.h"

#include <process.h>
#include <stdlib.h>

enum { MAX_WORKERS = 8, CAPACITY = 64 };

typedef struct {
    void (*run)(void*);
    void* context;
} task;

struct crew {
    SRWLOCK lock;
    task queue[CAPACITY];
    unsigned head;
    unsigned count;
    BOOL stopping;
    HANDLE workers[MAX_WORKERS];
    unsigned worker_count;
};

static CONDITION_VARIABLE changed = CONDITION_VARIABLE_INIT;

// FALSE when the worker is to leave.
static BOOL take_task(crew* c, task* next) {
    AcquireSRWLockExclusive(&c->lock);
    while (c->count == 0 && !c->stopping) {
        SleepConditionVariableSRW(&changed, &c->lock, INFINITE, 0);
    }
    const BOOL found = c->count > 0;
    if (found) {
        *next = c->queue[c->head];
        c->head = (c->head + 1) % CAPACITY;
        --c->count;
    }
    ReleaseSRWLockExclusive(&c->lock);
    return found;
}

static unsigned __stdcall work(void* argument) {
    task next;
    while (take_task(argument, &next)) next.run(next.context);
    return 0;
}

crew* crew_start(unsigned workers) {
    crew* c = calloc(1, sizeof *c);
    if (c == NULL) return NULL;
    InitializeSRWLock(&c->lock);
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
    AcquireSRWLockExclusive(&c->lock);
    const BOOL accepted = !c->stopping && c->count < CAPACITY;
    if (accepted) c->queue[(c->head + c->count++) % CAPACITY] = (task){job, context};
    ReleaseSRWLockExclusive(&c->lock);
    if (accepted) WakeConditionVariable(&changed);
    return accepted;
}

void crew_stop(crew* c) {
    AcquireSRWLockExclusive(&c->lock);
    c->stopping = TRUE;
    ReleaseSRWLockExclusive(&c->lock);
    WakeAllConditionVariable(&changed);
    // With the lock released, since the jobs that remain may call crew_submit.
    for (unsigned i = 0; i < c->worker_count; ++i) WaitForSingleObject(c->workers[i], INFINITE);
}

void crew_destroy(crew* c) {
    for (unsigned i = 0; i < c->worker_count; ++i) CloseHandle(c->workers[i]);
    free(c);
}
