#pragma once

#include "message.hpp"

class Mailbox {
public:
    void post(int job) {
        // TODO
    }

    void request_reload() {
        // TODO
    }

    void request_stop() {
        // TODO
    }

    Message next() {
        // TODO
        return {};
    }
};
