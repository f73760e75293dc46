// One read that ends in a callback on the system's pool. The twin is m17_std_async_read.cpp.
#include "m17_win32_pipe.h"

// part: read
typedef struct {
    OVERLAPPED request;
    char buffer[16];
} message;

static void CALLBACK on_read(PTP_CALLBACK_INSTANCE instance, void* context, void* request,
                             ULONG error, ULONG_PTR bytes, PTP_IO io) {
    (void)instance, (void)context, (void)io;
    const message* m = CONTAINING_RECORD(request, message, request);
    if (error == NO_ERROR) printf("result: received \"%.*s\"\n", (int)bytes, m->buffer);
}

static void start_read(HANDLE pipe, PTP_IO io, message* m) {
    StartThreadpoolIo(io);
    if (!ReadFile(pipe, m->buffer, sizeof m->buffer, NULL, &m->request) &&
        GetLastError() != ERROR_IO_PENDING) {
        CancelThreadpoolIo(io);  // no callback will come
    }
}

// part: main
int main(void) {
    const pipe_ends ends = open_pipe();
    PTP_IO io = CreateThreadpoolIo(ends.server, on_read, NULL, NULL);
    if (io == NULL) return 1;
    message m = {0};
    start_read(ends.server, io, &m);
    send_text(ends.client, "hello");

    WaitForThreadpoolIoCallbacks(io, FALSE);
    CloseHandle(ends.server);
    CloseThreadpoolIo(io);
    CloseHandle(ends.client);
    return 0;
}
