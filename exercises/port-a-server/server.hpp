#pragma once

#include "host.hpp"

class Server {
public:
    Server(Host& host, Settings settings) {
        (void)host, (void)settings;  // TODO: server_start
    }

    // TODO: ~Server(), for server_stop

    int served() {
        return 0;  // TODO: server_served
    }
};
