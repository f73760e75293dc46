#pragma once

#include <windows.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pump pump;

typedef void (*data_handler)(void* context, const char* bytes, DWORD size);
typedef void (*end_handler)(void* context);

// The pipe is now the pump's to close, even if it returns NULL.
pump* pump_start(HANDLE pipe, data_handler on_data, end_handler on_end, void* context);
void pump_stop(pump* p);  // also frees p

#ifdef __cplusplus
}
#endif
