// expect: assertion in "a client hangs up"
// A request that fails at once sends no packet, so its client is never dropped.
#include <stdlib.h>

#include "echo_server.h"

enum { IO, ADD, STOP };

typedef struct client {
    OVERLAPPED request;
    HANDLE pipe;
    BOOL is_reading;
    struct client* previous;
    struct client* next;
    char buffer[64];
} client;

struct echo_server {
    HANDLE port;
    HANDLE thread;
};

static void drop(client* c) {
    c->previous->next = c->next;
    c->next->previous = c->previous;
    if (c->pipe != NULL) CloseHandle(c->pipe);
    free(c);
}

static BOOL issue(client* c, DWORD reply_size) {
    ZeroMemory(&c->request, sizeof c->request);
    c->is_reading = reply_size == 0;
    const BOOL done = c->is_reading
                          ? ReadFile(c->pipe, c->buffer, sizeof c->buffer, NULL, &c->request)
                          : WriteFile(c->pipe, c->buffer, reply_size, NULL, &c->request);
    (void)done;
    return TRUE;
}

static DWORD WINAPI run_loop(void* port) {
    client ring = {.previous = &ring, .next = &ring};
    BOOL stopping = FALSE;
    while (!stopping || ring.next != &ring) {
        DWORD bytes;
        ULONG_PTR kind;
        OVERLAPPED* request;
        const BOOL ok = GetQueuedCompletionStatus(port, &bytes, &kind, &request, INFINITE);
        if (request == NULL) {
            stopping = TRUE;
            for (client* c = ring.next; c != &ring; c = c->next) {
                CloseHandle(c->pipe);
                c->pipe = NULL;
            }
            continue;
        }
        client* c = CONTAINING_RECORD(request, client, request);
        if (kind == ADD) {
            c->previous = &ring;
            c->next = ring.next;
            ring.next->previous = c;
            ring.next = c;
        }
        if (!ok || stopping || !issue(c, c->is_reading ? bytes : 0)) drop(c);
    }
    return 0;
}

echo_server* echo_start(void) {
    echo_server* server = malloc(sizeof *server);
    if (server == NULL) return NULL;
    server->port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
    if (server->port != NULL) {
        server->thread = CreateThread(NULL, 0, run_loop, server->port, 0, NULL);
        if (server->thread != NULL) return server;
        CloseHandle(server->port);
    }
    free(server);
    return NULL;
}

void echo_add(echo_server* server, HANDLE pipe) {
    client* c = calloc(1, sizeof *c);
    if (c != NULL && CreateIoCompletionPort(pipe, server->port, IO, 0) != NULL) {
        c->pipe = pipe;
        if (PostQueuedCompletionStatus(server->port, 0, ADD, &c->request)) return;
    }
    CloseHandle(pipe);
    free(c);
}

void echo_stop(echo_server* server) {
    PostQueuedCompletionStatus(server->port, 0, STOP, NULL);
    WaitForSingleObject(server->thread, INFINITE);
    CloseHandle(server->thread);
    CloseHandle(server->port);
    free(server);
}
