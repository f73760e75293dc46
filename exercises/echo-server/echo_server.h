#pragma once

#include <windows.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct echo_server echo_server;

echo_server* echo_start(void);
void echo_add(echo_server* server, HANDLE pipe);  // the pipe is now the server's to close
void echo_stop(echo_server* server);              // also frees it; no other call is under way

#ifdef __cplusplus
}
#endif
