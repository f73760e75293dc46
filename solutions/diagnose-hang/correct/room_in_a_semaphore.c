// A semaphore counts the room, so a line has its place in the spool before its place in the order.
#include "spooler.h"

#include <stdlib.h>

struct spooler {
    sp_write write;
    void* context;
    HANDLE writer;
    HANDLE room;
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
        ReleaseSemaphore(s->room, 1, NULL);
        // Flushers wait for different lines, so each must look for itself.
        WakeAllConditionVariable(&s->progress);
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
    s->room = CreateSemaphoreW(NULL, SP_CAPACITY, SP_CAPACITY, NULL);
    if (s->room != NULL) s->writer = CreateThread(NULL, 0, run_writer, s, 0, NULL);
    if (s->writer != NULL) return s;
    if (s->room != NULL) CloseHandle(s->room);
    free(s);
    return NULL;
}

BOOL sp_log(spooler* s, int line) {
    if (WaitForSingleObject(s->room, 0) != WAIT_OBJECT_0) return FALSE;
    AcquireSRWLockExclusive(&s->lock);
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
    // The writer needs the lock in order to finish, so let go before joining it.
    ReleaseSRWLockExclusive(&s->lock);
    WaitForSingleObject(s->writer, INFINITE);
    CloseHandle(s->writer);
    CloseHandle(s->room);
    free(s);
}
