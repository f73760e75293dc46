// Wrong on purpose: the packet of a read that failed is not counted.
#include <windows.h>

#define NAME "\\\\.\\pipe\\demo"
#define MODE (PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED)

static OVERLAPPED reading;
static char buffer[16];

// part: bug
static void drain(HANDLE port, int outstanding) {
    while (outstanding > 0) {
        DWORD bytes;
        ULONG_PTR key;
        OVERLAPPED* request;
        if (GetQueuedCompletionStatus(port, &bytes, &key, &request, INFINITE)) --outstanding;
    }
}

// part: main
int main(void) {
    HANDLE server = CreateNamedPipeA(NAME, MODE, PIPE_TYPE_BYTE, 1, 64, 64, 0, NULL);
    HANDLE client = CreateFileA(NAME, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    HANDLE port = CreateIoCompletionPort(server, NULL, 0, 1);
    ReadFile(server, buffer, sizeof buffer, NULL, &reading);
    CancelIoEx(server, NULL);
    drain(port, 1);
    CloseHandle(server);
    CloseHandle(client);
    CloseHandle(port);
    return 0;
}
