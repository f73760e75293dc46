#pragma once

#include "host.hpp"

class Server {
public:
    Server(Host& host, Settings settings) {
        // TODO
    }

    ~Server() {
        // TODO
    }

    int served() {
        // TODO
        return 0;
    }
};
