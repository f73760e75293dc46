#include "reader.h"

#include <stdlib.h>

struct reader {
    HANDLE pipe;
};

reader* reader_create(HANDLE pipe) {
    // TODO
    (void)pipe;
    return NULL;
}

read_status reader_read(reader* r, void* buffer, DWORD size, DWORD timeout_ms, DWORD* got) {
    // TODO
    (void)r, (void)buffer, (void)size, (void)timeout_ms, (void)got;
    return READ_CLOSED;
}

void reader_stop(reader* r) {
    // TODO
    (void)r;
}

void reader_destroy(reader* r) {
    // TODO
    (void)r;
}
