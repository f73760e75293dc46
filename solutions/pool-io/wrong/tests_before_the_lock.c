// expect: deadlock in "stop drains the last request"
// A read can begin just after the cancel.
#include "pump.h"

#include <stdlib.h>

struct pump {
    HANDLE pipe;
    PTP_IO io;
    data_handler on_data;
    end_handler on_end;
    void* context;
    SRWLOCK lock;
    BOOL stopping;
    OVERLAPPED request;
    char buffer[256];
};

// Says whether a callback will come.
static BOOL start_read(pump* p) {
    p->request = (OVERLAPPED){0};
    StartThreadpoolIo(p->io);
    if (ReadFile(p->pipe, p->buffer, sizeof p->buffer, NULL, &p->request)) return TRUE;
    if (GetLastError() == ERROR_IO_PENDING) return TRUE;
    CancelThreadpoolIo(p->io);
    return FALSE;
}

static void read_on(pump* p) {
    AcquireSRWLockExclusive(&p->lock);
    const BOOL stopping = p->stopping;
    ReleaseSRWLockExclusive(&p->lock);
    if (!stopping && !start_read(p)) p->on_end(p->context);
}

static void CALLBACK on_read(PTP_CALLBACK_INSTANCE instance, void* context, void* request,
                             ULONG error, ULONG_PTR bytes, PTP_IO io) {
    (void)instance, (void)request, (void)io;
    pump* p = context;
    if (error == NO_ERROR) {
        p->on_data(p->context, p->buffer, (DWORD)bytes);
        read_on(p);
    } else if (error != ERROR_OPERATION_ABORTED) {
        p->on_end(p->context);
    }
}

pump* pump_start(HANDLE pipe, data_handler on_data, end_handler on_end, void* context) {
    pump* p = malloc(sizeof *p);
    PTP_IO io = p == NULL ? NULL : CreateThreadpoolIo(pipe, on_read, p, NULL);
    if (io == NULL) {
        CloseHandle(pipe);
        free(p);
        return NULL;
    }
    *p = (pump){.pipe = pipe, .io = io, .on_data = on_data, .on_end = on_end, .context = context};
    InitializeSRWLock(&p->lock);
    read_on(p);
    return p;
}

void pump_stop(pump* p) {
    AcquireSRWLockExclusive(&p->lock);
    p->stopping = TRUE;
    ReleaseSRWLockExclusive(&p->lock);

    CancelIoEx(p->pipe, NULL);
    WaitForThreadpoolIoCallbacks(p->io, FALSE);
    CloseHandle(p->pipe);
    CloseThreadpoolIo(p->io);
    free(p);
}
