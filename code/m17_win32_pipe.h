// A pipe with both ends in one program, for module 17.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

// part: pipe
typedef struct {
    HANDLE server;  // overlapped
    HANDLE client;  // ordinary
} pipe_ends;

// CreatePipe's handles cannot be overlapped, so it takes a named one.
static inline pipe_ends open_pipe(void) {
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\m17-%u", (unsigned)GetCurrentProcessId());
    pipe_ends ends;
    ends.server = CreateNamedPipeA(name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED, PIPE_TYPE_BYTE,
                                   1, 4096, 4096, 0, NULL);
    if (ends.server == INVALID_HANDLE_VALUE) exit(EXIT_FAILURE);
    ends.client = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (ends.client == INVALID_HANDLE_VALUE) exit(EXIT_FAILURE);
    return ends;
}

static inline void send_text(HANDLE client, const char* text) {
    DWORD sent;
    if (!WriteFile(client, text, (DWORD)strlen(text), &sent, NULL)) exit(EXIT_FAILURE);
}
