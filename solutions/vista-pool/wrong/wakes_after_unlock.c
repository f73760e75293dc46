// expect: use-after-free in "no callback touches a task that has been waited for"
// The waiter can see `done`, and free the task, before the callback has woken it.
#include "vista_pool.h"

#include <stdlib.h>

struct vista_pool {
    PTP_POOL pool;
    TP_CALLBACK_ENVIRON environment;
};

struct vp_task {
    PTP_WORK work;
    int (*job)(void*);
    void* context;
    int result;
    SRWLOCK lock;
    CONDITION_VARIABLE finished;
    BOOL done;
};

static void CALLBACK run_task(PTP_CALLBACK_INSTANCE instance, void* argument, PTP_WORK work) {
    UNREFERENCED_PARAMETER(instance);
    UNREFERENCED_PARAMETER(work);
    vp_task* t = argument;
    t->result = t->job(t->context);
    AcquireSRWLockExclusive(&t->lock);
    t->done = TRUE;
    ReleaseSRWLockExclusive(&t->lock);
    WakeConditionVariable(&t->finished);
}

vista_pool* vp_create(unsigned max_threads) {
    vista_pool* p = malloc(sizeof *p);
    if (p == NULL) return NULL;
    p->pool = CreateThreadpool(NULL);
    if (p->pool == NULL) {
        free(p);
        return NULL;
    }
    SetThreadpoolThreadMaximum(p->pool, max_threads);
    InitializeThreadpoolEnvironment(&p->environment);
    SetThreadpoolCallbackPool(&p->environment, p->pool);
    return p;
}

vp_task* vp_submit(vista_pool* p, int (*job)(void*), void* context) {
    vp_task* t = malloc(sizeof *t);
    if (t == NULL) return NULL;
    *t = (vp_task){.job = job, .context = context};
    t->work = CreateThreadpoolWork(run_task, t, &p->environment);
    if (t->work == NULL) {
        free(t);
        return NULL;
    }
    SubmitThreadpoolWork(t->work);
    return t;
}

int vp_wait(vp_task* t) {
    AcquireSRWLockExclusive(&t->lock);
    while (!t->done) SleepConditionVariableSRW(&t->finished, &t->lock, INFINITE, 0);
    ReleaseSRWLockExclusive(&t->lock);
    CloseThreadpoolWork(t->work);
    const int result = t->result;
    free(t);
    return result;
}

void vp_destroy(vista_pool* p) {
    DestroyThreadpoolEnvironment(&p->environment);
    CloseThreadpool(p->pool);
    free(p);
}
