// A read with a timeout: cancel it, and then wait for it. The twin is m17_std_give_up.cpp.
#include "m17_win32_pipe.h"

// part: read
// Gives the number of bytes, or 0.
static DWORD read_within(HANDLE pipe, HANDLE event, char* buffer, DWORD size, DWORD timeout_ms) {
    OVERLAPPED request = {.hEvent = event};
    if (!ReadFile(pipe, buffer, size, NULL, &request) && GetLastError() != ERROR_IO_PENDING) {
        return 0;
    }
    if (WaitForSingleObject(event, timeout_ms) != WAIT_OBJECT_0) CancelIoEx(pipe, &request);
    DWORD bytes;
    return GetOverlappedResult(pipe, &request, &bytes, TRUE) ? bytes : 0;
}

// part: main
int main(void) {
    const pipe_ends ends = open_pipe();
    HANDLE event = CreateEvent(NULL, TRUE, FALSE, NULL);
    if (event == NULL) return 1;
    char buffer[16];

    DWORD bytes = read_within(ends.server, event, buffer, sizeof buffer, 20);
    printf("result: a silent client gave %d bytes\n", (int)bytes);
    send_text(ends.client, "late");
    bytes = read_within(ends.server, event, buffer, sizeof buffer, 20);
    printf("result: the next read gave \"%.*s\"\n", (int)bytes, buffer);

    CloseHandle(event);
    CloseHandle(ends.client);
    CloseHandle(ends.server);
    return 0;
}
