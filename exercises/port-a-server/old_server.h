// The Win32 server that is to be ported.
#pragma once

#include <windows.h>

// What the program around the server provides. host.hpp says the same in C++.
typedef struct {
    BOOL (*accept)(int* client);  // blocks; FALSE once the listener is closed
    void (*close_listener)(void);
    void (*serve)(int client);
    void (*report)(int newly_served);
} server_host;

typedef struct {
    int workers;  // how many clients are served at once
    int limit;    // how many may be accepted and not yet finished
    int period_ms;
} server_settings;

typedef struct server server;

server* server_start(const server_host* host, server_settings settings);  // NULL if it cannot
int server_served(server* s);
void server_stop(server* s);  // also frees s
