// Stops the Win32 server while clients are still arriving.
//   lockstep explore old_main.c old_server.c
#include <assert.h>
#include <stdio.h>

#include "old_server.h"

enum { CLIENTS = 3 };

static HANDLE closed, has_served;
static LONG accepted, served, reported;

static BOOL accept_client(int* client) {
    if (WaitForSingleObject(closed, accepted < CLIENTS ? 0 : INFINITE) != WAIT_TIMEOUT)
        return FALSE;
    *client = (int)++accepted;
    return TRUE;
}

static void close_listener(void) {
    SetEvent(closed);
}

static void serve(int client) {
    (void)client;
    InterlockedIncrement(&served);
    SetEvent(has_served);
}

static void report(int newly_served) {
    reported += newly_served;
}

int main(void) {
    closed = CreateEvent(NULL, TRUE, FALSE, NULL);
    has_served = CreateEvent(NULL, TRUE, FALSE, NULL);
    if (closed == NULL || has_served == NULL) return 1;
    const server_host host = {accept_client, close_listener, serve, report};
    server* s = server_start(&host, (server_settings){.workers = 2, .limit = 2, .period_ms = 100});
    if (s != NULL) {
        WaitForSingleObject(has_served, INFINITE);
        server_stop(s);
    }
    assert(served == accepted && reported == served);
    printf("accepted, served and reported: %d\n", (int)served);
    CloseHandle(has_served);
    CloseHandle(closed);
    return 0;
}
