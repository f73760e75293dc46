#include "echo_server.h"

#include <stdlib.h>

struct echo_server {
    HANDLE port;
};

echo_server* echo_start(void) {
    // TODO
    return NULL;
}

void echo_add(echo_server* server, HANDLE pipe) {
    // TODO
    (void)server, (void)pipe;
}

void echo_stop(echo_server* server) {
    // TODO
    (void)server;
}
