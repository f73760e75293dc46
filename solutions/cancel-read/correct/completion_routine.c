// The request ends as an APC, so one alertable wait on the stop event covers all three cases.
#include <stdlib.h>

#include "reader.h"

struct reader {
    HANDLE pipe;
    HANDLE stop;
};

typedef struct {
    OVERLAPPED overlapped;
    BOOL is_over;
    DWORD error;
    DWORD bytes;
} request;

static void CALLBACK on_read(DWORD error, DWORD bytes, OVERLAPPED* overlapped) {
    request* read = CONTAINING_RECORD(overlapped, request, overlapped);
    read->is_over = TRUE;
    read->error = error;
    read->bytes = bytes;
}

reader* reader_create(HANDLE pipe) {
    reader* r = malloc(sizeof *r);
    if (r == NULL) return NULL;
    *r = (reader){pipe, CreateEvent(NULL, TRUE, FALSE, NULL)};
    if (r->stop != NULL) return r;
    free(r);
    return NULL;
}

read_status reader_read(reader* r, void* buffer, DWORD size, DWORD timeout_ms, DWORD* got) {
    request read = {0};
    if (!ReadFileEx(r->pipe, buffer, size, &read.overlapped, on_read)) return READ_CLOSED;
    DWORD woken;
    do {
        woken = WaitForSingleObjectEx(r->stop, timeout_ms, TRUE);
    } while (woken == WAIT_IO_COMPLETION && !read.is_over);
    if (!read.is_over) CancelIoEx(r->pipe, &read.overlapped);
    while (!read.is_over) SleepEx(INFINITE, TRUE);

    *got = read.bytes;
    if (read.error == NO_ERROR) return READ_DATA;
    if (read.error != ERROR_OPERATION_ABORTED) return READ_CLOSED;
    return woken == WAIT_TIMEOUT ? READ_TIMED_OUT : READ_STOPPED;
}

void reader_stop(reader* r) {
    SetEvent(r->stop);
}

void reader_destroy(reader* r) {
    CloseHandle(r->stop);
    free(r);
}
