// Stop raises a flag and cancels whatever is pending. The client never writes.
#include <windows.h>

#define NAME "\\\\.\\pipe\\quiet"

static HANDLE server;
static LONG stopping;

static DWORD WINAPI reader(void* unused) {
    (void)unused;
    char byte;
    DWORD got;
    OVERLAPPED request = {0};
    if (InterlockedOr(&stopping, 0) == 0) {  // an atomic read
        ReadFile(server, &byte, 1, NULL, &request);
        GetOverlappedResult(server, &request, &got, TRUE);
    }
    return 0;
}

int main(void) {
    server =
        CreateNamedPipeA(NAME, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED, 0, 1, 0, 0, 0, NULL);
    HANDLE client = CreateFileA(NAME, GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    HANDLE thread = CreateThread(NULL, 0, reader, NULL, 0, NULL);
    InterlockedExchange(&stopping, 1);
    CancelIoEx(server, NULL);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    CloseHandle(client);
    CloseHandle(server);
    return 0;
}
