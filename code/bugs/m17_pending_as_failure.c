// Wrong on purpose: a read that is pending is taken to have failed, and is tried again.
#include <windows.h>

#define NAME "\\\\.\\pipe\\demo"
#define MODE (PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED)

static OVERLAPPED request;
static char buffer[16];

// part: bug
static BOOL start_read(HANDLE pipe) {
    for (int attempt = 0; attempt < 3; ++attempt) {
        if (ReadFile(pipe, buffer, sizeof buffer, NULL, &request)) return TRUE;
    }
    return FALSE;
}

// part: main
int main(void) {
    HANDLE server = CreateNamedPipeA(NAME, MODE, PIPE_TYPE_BYTE, 1, 64, 64, 0, NULL);
    HANDLE client = CreateFileA(NAME, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    start_read(server);
    CloseHandle(server);
    CloseHandle(client);
    return 0;
}
