// expect: deadlock in "stop ends every read, and loses nothing"
// Stop is an auto-reset event, so it ends one read only.
#include "reader.h"

#include <stdlib.h>

struct reader {
    HANDLE pipe;
    HANDLE finished;  // the system sets it when the request has ended
    HANDLE stop;
};

reader* reader_create(HANDLE pipe) {
    reader* r = malloc(sizeof *r);
    if (r == NULL) return NULL;
    r->pipe = pipe;
    r->finished = CreateEvent(NULL, TRUE, FALSE, NULL);
    r->stop = CreateEvent(NULL, FALSE, FALSE, NULL);
    if (r->finished != NULL && r->stop != NULL) return r;
    reader_destroy(r);
    return NULL;
}

read_status reader_read(reader* r, void* buffer, DWORD size, DWORD timeout_ms, DWORD* got) {
    OVERLAPPED request = {.hEvent = r->finished};
    if (!ReadFile(r->pipe, buffer, size, NULL, &request) && GetLastError() != ERROR_IO_PENDING) {
        return READ_CLOSED;  // it never began, so there is nothing to wait for
    }
    const HANDLE events[] = {r->finished, r->stop};
    const DWORD woken = WaitForMultipleObjects(2, events, FALSE, timeout_ms);
    if (woken != WAIT_OBJECT_0) CancelIoEx(r->pipe, &request);

    // A cancel only asks: the request is not over yet, and may still succeed.
    if (GetOverlappedResult(r->pipe, &request, got, TRUE)) return READ_DATA;
    if (GetLastError() != ERROR_OPERATION_ABORTED) return READ_CLOSED;
    return woken == WAIT_TIMEOUT ? READ_TIMED_OUT : READ_STOPPED;
}

void reader_stop(reader* r) {
    SetEvent(r->stop);
}

void reader_destroy(reader* r) {
    if (r->finished != NULL) CloseHandle(r->finished);
    if (r->stop != NULL) CloseHandle(r->stop);
    free(r);
}
