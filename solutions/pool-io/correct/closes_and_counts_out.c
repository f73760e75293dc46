// Stop closes the pipe, which ends the read, and waits for the chain of reads to say that it is
// over.
#include <stdlib.h>

#include "pump.h"

struct pump {
    HANDLE pipe;  // NULL once stop has closed it
    PTP_IO io;
    HANDLE chain_over;
    data_handler on_data;
    end_handler on_end;
    void* context;
    CRITICAL_SECTION lock;  // guards pipe
    OVERLAPPED request;
    char buffer[16];
};

// Starts the next read or, if there is to be none, ends the chain.
static void advance(pump* p, BOOL is_healthy) {
    EnterCriticalSection(&p->lock);
    const BOOL is_stopping = p->pipe == NULL;
    BOOL began = FALSE;
    if (is_healthy && !is_stopping) {
        ZeroMemory(&p->request, sizeof p->request);
        StartThreadpoolIo(p->io);
        began = ReadFile(p->pipe, p->buffer, sizeof p->buffer, NULL, &p->request) ||
                GetLastError() == ERROR_IO_PENDING;
        if (!began) CancelThreadpoolIo(p->io);
    }
    LeaveCriticalSection(&p->lock);
    if (began) return;
    if (!is_stopping) p->on_end(p->context);
    SetEvent(p->chain_over);
}

static void CALLBACK on_read(PTP_CALLBACK_INSTANCE instance, void* context, void* request,
                             ULONG error, ULONG_PTR bytes, PTP_IO io) {
    (void)instance, (void)request, (void)io;
    pump* p = context;
    if (error == NO_ERROR) p->on_data(p->context, p->buffer, (DWORD)bytes);
    advance(p, error == NO_ERROR);
}

pump* pump_start(HANDLE pipe, data_handler on_data, end_handler on_end, void* context) {
    pump* p = calloc(1, sizeof *p);
    if (p != NULL) p->chain_over = CreateEvent(NULL, TRUE, FALSE, NULL);
    if (p != NULL && p->chain_over != NULL) {
        p->io = CreateThreadpoolIo(pipe, on_read, p, NULL);
        if (p->io != NULL) {
            p->pipe = pipe;
            p->on_data = on_data;
            p->on_end = on_end;
            p->context = context;
            InitializeCriticalSection(&p->lock);
            advance(p, TRUE);
            return p;
        }
        CloseHandle(p->chain_over);
    }
    CloseHandle(pipe);
    free(p);
    return NULL;
}

void pump_stop(pump* p) {
    EnterCriticalSection(&p->lock);
    CloseHandle(p->pipe);
    p->pipe = NULL;
    LeaveCriticalSection(&p->lock);

    WaitForSingleObject(p->chain_over, INFINITE);
    WaitForThreadpoolIoCallbacks(p->io, TRUE);  // an earlier callback may still be on its way out
    CloseThreadpoolIo(p->io);
    CloseHandle(p->chain_over);
    DeleteCriticalSection(&p->lock);
    free(p);
}
