// expect: assertion in "a client hangs up"
// It takes one client's failed request for a failure of the port.
#include "echo_server.h"

#include <stdlib.h>

enum { THREADS = 2 };

typedef struct client {
    OVERLAPPED request;
    HANDLE pipe;
    BOOL is_reading;
    struct client* next;
    char buffer[256];
} client;

struct echo_server {
    HANDLE port;
    HANDLE threads[THREADS];
    int thread_count;
    SRWLOCK lock;  // guards what follows
    CONDITION_VARIABLE emptied;
    client* clients;
    BOOL stopping;
};

// Only for a client that has no request outstanding.
static void drop(echo_server* server, client* c) {
    AcquireSRWLockExclusive(&server->lock);
    client** link = &server->clients;
    while (*link != c) link = &(*link)->next;
    *link = c->next;
    if (server->clients == NULL) WakeConditionVariable(&server->emptied);
    ReleaseSRWLockExclusive(&server->lock);
    CloseHandle(c->pipe);
    free(c);
}

// Says whether a packet will come. If so, another thread may have it already: do not touch `c`.
static BOOL issue(client* c, DWORD reply_size) {
    c->request = (OVERLAPPED){0};
    c->is_reading = reply_size == 0;
    const BOOL done = c->is_reading
                          ? ReadFile(c->pipe, c->buffer, sizeof c->buffer, NULL, &c->request)
                          : WriteFile(c->pipe, c->buffer, reply_size, NULL, &c->request);
    return done || GetLastError() == ERROR_IO_PENDING;
}

// Writes the reply, or reads if there is none.
static void carry_on(echo_server* server, client* c, DWORD reply_size) {
    AcquireSRWLockShared(&server->lock);
    const BOOL began = !server->stopping && issue(c, reply_size);
    ReleaseSRWLockShared(&server->lock);
    if (!began) drop(server, c);
}

static DWORD WINAPI run_loop(void* argument) {
    echo_server* server = argument;
    for (;;) {
        DWORD bytes;
        ULONG_PTR key;
        OVERLAPPED* request;
        const BOOL ok = GetQueuedCompletionStatus(server->port, &bytes, &key, &request, INFINITE);
        if (!ok || request == NULL) return 0;
        client* c = (client*)key;
        carry_on(server, c, c->is_reading ? bytes : 0);
    }
}

echo_server* echo_start(void) {
    echo_server* server = calloc(1, sizeof *server);
    if (server == NULL) return NULL;
    InitializeSRWLock(&server->lock);
    InitializeConditionVariable(&server->emptied);
    server->port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 0);
    while (server->port != NULL && server->thread_count < THREADS) {
        HANDLE thread = CreateThread(NULL, 0, run_loop, server, 0, NULL);
        if (thread == NULL) break;
        server->threads[server->thread_count++] = thread;
    }
    if (server->thread_count == THREADS) return server;
    echo_stop(server);
    return NULL;
}

void echo_add(echo_server* server, HANDLE pipe) {
    client* c = malloc(sizeof *c);
    if (c == NULL || CreateIoCompletionPort(pipe, server->port, (ULONG_PTR)c, 0) == NULL) {
        CloseHandle(pipe);
        free(c);
        return;
    }
    c->pipe = pipe;
    AcquireSRWLockExclusive(&server->lock);
    c->next = server->clients;
    server->clients = c;
    ReleaseSRWLockExclusive(&server->lock);
    carry_on(server, c, 0);
}

void echo_stop(echo_server* server) {
    AcquireSRWLockExclusive(&server->lock);
    server->stopping = TRUE;
    for (client* c = server->clients; c != NULL; c = c->next) CancelIoEx(c->pipe, NULL);
    while (server->clients != NULL) {
        SleepConditionVariableSRW(&server->emptied, &server->lock, INFINITE, 0);
    }
    ReleaseSRWLockExclusive(&server->lock);

    for (int i = 0; i < server->thread_count; ++i) {
        PostQueuedCompletionStatus(server->port, 0, 0, NULL);
    }
    for (int i = 0; i < server->thread_count; ++i) {
        WaitForSingleObject(server->threads[i], INFINITE);
        CloseHandle(server->threads[i]);
    }
    if (server->port != NULL) CloseHandle(server->port);
    free(server);
}
