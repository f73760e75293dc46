// Wrong on purpose: the request is freed as soon as it has been cancelled.
#include <stdlib.h>
#include <windows.h>

#define NAME "\\\\.\\pipe\\demo"
#define MODE (PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED)

typedef struct {
    OVERLAPPED request;
    char buffer[16];
} message;

// part: bug
static void give_up(HANDLE pipe, message* m) {
    CancelIoEx(pipe, &m->request);
    free(m);
}

// part: main
int main(void) {
    HANDLE server = CreateNamedPipeA(NAME, MODE, PIPE_TYPE_BYTE, 1, 64, 64, 0, NULL);
    HANDLE client = CreateFileA(NAME, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    message* m = calloc(1, sizeof *m);
    ReadFile(server, m->buffer, sizeof m->buffer, NULL, &m->request);
    give_up(server, m);
    CloseHandle(server);
    CloseHandle(client);
    return 0;
}
