#include "../m17_win32_pipe.h"

static DWORD WINAPI talk(void* client) {
    send_text(client, "x");
    return 0;
}

int main(void) {
    const pipe_ends ends = open_pipe();
    char byte;
    DWORD got;
    OVERLAPPED request = {0};
    ReadFile(ends.server, &byte, 1, NULL, &request);  // pending: nothing has been sent
    HANDLE talker = CreateThread(NULL, 0, talk, ends.client, 0, NULL);
    if (WaitForSingleObject(ends.server, 10) == WAIT_TIMEOUT) {
        CancelIoEx(ends.server, &request);
        if (GetOverlappedResult(ends.server, &request, &got, TRUE)) puts("timed out, and read it");
    }
    WaitForSingleObject(talker, INFINITE);
    CloseHandle(talker);
    CloseHandle(ends.client);
    CloseHandle(ends.server);
    return 0;
}
