#pragma once

#include <windows.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct reader reader;

typedef enum { READ_DATA, READ_TIMED_OUT, READ_STOPPED, READ_CLOSED } read_status;

reader* reader_create(HANDLE pipe);
read_status reader_read(reader* r, void* buffer, DWORD size, DWORD timeout_ms, DWORD* got);
void reader_stop(reader* r);
void reader_destroy(reader* r);  // no other call is under way

#ifdef __cplusplus
}
#endif
