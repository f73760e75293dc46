// expect: deadlock in "two threads may flush"
// Flushers are woken only when the spool is empty, so they wait for later lines too.
#include "spooler.h"

#include <stdlib.h>

struct spooler {
    sp_write write;
    void* context;
    HANDLE writer;
    SRWLOCK lock;
    CONDITION_VARIABLE work;
    CONDITION_VARIABLE progress;
    int lines[SP_CAPACITY];
    ULONGLONG accepted;
    ULONGLONG written;
    BOOL stopping;
};

static DWORD WINAPI run_writer(void* argument) {
    spooler* s = argument;
    AcquireSRWLockExclusive(&s->lock);
    for (;;) {
        while (s->written == s->accepted && !s->stopping) {
            SleepConditionVariableSRW(&s->work, &s->lock, INFINITE, 0);
        }
        if (s->written == s->accepted) break;

        const int line = s->lines[s->written % SP_CAPACITY];
        ReleaseSRWLockExclusive(&s->lock);
        s->write(line, s->context);
        AcquireSRWLockExclusive(&s->lock);
        ++s->written;
        if (s->written == s->accepted) WakeAllConditionVariable(&s->progress);
    }
    ReleaseSRWLockExclusive(&s->lock);
    return 0;
}

spooler* sp_start(sp_write write, void* context) {
    spooler* s = calloc(1, sizeof *s);
    if (s == NULL) return NULL;
    s->write = write;
    s->context = context;
    InitializeSRWLock(&s->lock);
    InitializeConditionVariable(&s->work);
    InitializeConditionVariable(&s->progress);
    s->writer = CreateThread(NULL, 0, run_writer, s, 0, NULL);
    if (s->writer != NULL) return s;
    free(s);
    return NULL;
}

BOOL sp_log(spooler* s, int line) {
    AcquireSRWLockExclusive(&s->lock);
    if (s->accepted - s->written == SP_CAPACITY) {
        ReleaseSRWLockExclusive(&s->lock);
        return FALSE;
    }
    s->lines[s->accepted++ % SP_CAPACITY] = line;
    WakeConditionVariable(&s->work);
    ReleaseSRWLockExclusive(&s->lock);
    return TRUE;
}

void sp_flush(spooler* s) {
    AcquireSRWLockExclusive(&s->lock);
    const ULONGLONG target = s->accepted;
    while (s->written < target) SleepConditionVariableSRW(&s->progress, &s->lock, INFINITE, 0);
    ReleaseSRWLockExclusive(&s->lock);
}

void sp_stop(spooler* s) {
    AcquireSRWLockExclusive(&s->lock);
    s->stopping = TRUE;
    WakeConditionVariable(&s->work);
    ReleaseSRWLockExclusive(&s->lock);
    WaitForSingleObject(s->writer, INFINITE);
    CloseHandle(s->writer);
    free(s);
}
