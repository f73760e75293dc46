// Wrong on purpose: a write that succeeds at once is finished there, and again for its packet.
#include <stdlib.h>
#include <windows.h>

#define NAME "\\\\.\\pipe\\demo"
#define MODE (PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED)

// part: bug
static void reply(HANDLE pipe) {
    OVERLAPPED* request = calloc(1, sizeof *request);
    if (WriteFile(pipe, "ok", 2, NULL, request)) free(request);  // "done already"
}

static void take_packet(HANDLE port) {
    DWORD bytes;
    ULONG_PTR key;
    OVERLAPPED* request;
    GetQueuedCompletionStatus(port, &bytes, &key, &request, INFINITE);
    free(request);
}

// part: main
int main(void) {
    HANDLE server = CreateNamedPipeA(NAME, MODE, PIPE_TYPE_BYTE, 1, 64, 64, 0, NULL);
    HANDLE client = CreateFileA(NAME, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    HANDLE port = CreateIoCompletionPort(server, NULL, 0, 1);
    reply(server);
    take_packet(port);
    CloseHandle(server);
    CloseHandle(client);
    CloseHandle(port);
    return 0;
}
