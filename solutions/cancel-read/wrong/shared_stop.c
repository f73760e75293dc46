// expect: assertion in "a read that gives up leaves the rest alone"
// One flag stops every reader.
#include <stdlib.h>

#include "reader.h"

struct reader {
    HANDLE pipe;
    OVERLAPPED request;
    SRWLOCK lock;  // makes "test stopped, then start the read" one step
};

static volatile LONG stopped;

reader* reader_create(HANDLE pipe) {
    reader* r = calloc(1, sizeof *r);
    if (r == NULL) return NULL;
    r->pipe = pipe;
    InterlockedExchange(&stopped, FALSE);
    InitializeSRWLock(&r->lock);
    r->request.hEvent = CreateEvent(NULL, TRUE, FALSE, NULL);
    if (r->request.hEvent != NULL) return r;
    free(r);
    return NULL;
}

static DWORD start_read(reader* r, void* buffer, DWORD size) {
    AcquireSRWLockExclusive(&r->lock);
    DWORD error = ERROR_OPERATION_ABORTED;
    if (!stopped) {
        error = ReadFile(r->pipe, buffer, size, NULL, &r->request) ? NO_ERROR : GetLastError();
    }
    ReleaseSRWLockExclusive(&r->lock);
    return error;
}

read_status reader_read(reader* r, void* buffer, DWORD size, DWORD timeout_ms, DWORD* got) {
    DWORD error = start_read(r, buffer, size);
    BOOL timed_out = FALSE;
    if (error == NO_ERROR || error == ERROR_IO_PENDING) {
        timed_out = WaitForSingleObject(r->request.hEvent, timeout_ms) == WAIT_TIMEOUT;
        if (timed_out) CancelIoEx(r->pipe, &r->request);
        if (GetOverlappedResult(r->pipe, &r->request, got, TRUE)) return READ_DATA;
        error = GetLastError();
    }
    if (error != ERROR_OPERATION_ABORTED) return READ_CLOSED;
    return timed_out ? READ_TIMED_OUT : READ_STOPPED;
}

void reader_stop(reader* r) {
    AcquireSRWLockExclusive(&r->lock);
    InterlockedExchange(&stopped, TRUE);
    CancelIoEx(r->pipe, &r->request);
    ReleaseSRWLockExclusive(&r->lock);
}

void reader_destroy(reader* r) {
    CloseHandle(r->request.hEvent);
    free(r);
}
