#pragma once

#include <chrono>

class Semaphore {
public:
    Semaphore(int initial, int maximum) {
        // TODO
    }

    void acquire() {
        // TODO
    }

    bool try_acquire() {
        // TODO
        return false;
    }

    bool try_acquire_for(std::chrono::milliseconds timeout) {
        // TODO
        return false;
    }

    bool release(int permits = 1) {
        // TODO
        return false;
    }
};
