// Reads a pipe to its end through a completion port. The twin is m17_std_ready_read.cpp.
#include "m17_win32_pipe.h"

// part: loop
typedef struct {
    OVERLAPPED request;
    HANDLE pipe;
    char buffer[4];
} connection;

// Says whether a packet will come.
static BOOL start_read(connection* c) {
    c->request = (OVERLAPPED){0};
    return ReadFile(c->pipe, c->buffer, sizeof c->buffer, NULL, &c->request) ||
           GetLastError() == ERROR_IO_PENDING;
}

static void run_loop(HANDLE port, connection* only) {
    int outstanding = start_read(only) ? 1 : 0;
    while (outstanding > 0) {
        DWORD bytes;
        ULONG_PTR key;
        OVERLAPPED* request;
        const BOOL ok = GetQueuedCompletionStatus(port, &bytes, &key, &request, INFINITE);
        if (request == NULL) exit(EXIT_FAILURE);  // no packet: the wait itself failed
        --outstanding;
        if (!ok) continue;  // the packet of a read that failed: the client has gone
        connection* c = (connection*)key;
        printf("%.*s", (int)bytes, c->buffer);
        if (start_read(c)) ++outstanding;
    }
}

// part: main
static DWORD WINAPI talk(void* client) {
    send_text(client, "over");
    send_text(client, "lapped");
    CloseHandle(client);
    return 0;
}

int main(void) {
    const pipe_ends ends = open_pipe();
    connection c = {.pipe = ends.server};
    HANDLE port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
    if (port == NULL || CreateIoCompletionPort(c.pipe, port, (ULONG_PTR)&c, 0) == NULL) return 1;
    HANDLE talker = CreateThread(NULL, 0, talk, ends.client, 0, NULL);
    if (talker == NULL) return 1;

    printf("result: received ");
    run_loop(port, &c);
    printf(", and then the end\n");

    WaitForSingleObject(talker, INFINITE);
    CloseHandle(talker);
    CloseHandle(ends.server);
    CloseHandle(port);
    return 0;
}
