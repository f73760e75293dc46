// expect: deadlock in "stop ends every read, and loses nothing"
// The stop, and its cancel, can come between the test of the flag and the read.
#include <stdlib.h>

#include "reader.h"

struct reader {
    HANDLE pipe;
    OVERLAPPED request;
    LONG stopped;
};

reader* reader_create(HANDLE pipe) {
    reader* r = calloc(1, sizeof *r);
    if (r == NULL) return NULL;
    r->pipe = pipe;
    r->request.hEvent = CreateEvent(NULL, TRUE, FALSE, NULL);
    if (r->request.hEvent != NULL) return r;
    free(r);
    return NULL;
}

static DWORD start_read(reader* r, void* buffer, DWORD size) {
    DWORD error = ERROR_OPERATION_ABORTED;
    if (!InterlockedOr(&r->stopped, 0)) {
        error = ReadFile(r->pipe, buffer, size, NULL, &r->request) ? NO_ERROR : GetLastError();
    }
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
    InterlockedExchange(&r->stopped, TRUE);
    CancelIoEx(r->pipe, &r->request);
}

void reader_destroy(reader* r) {
    CloseHandle(r->request.hEvent);
    free(r);
}
