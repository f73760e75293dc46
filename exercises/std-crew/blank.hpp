#pragma once

#include <functional>

class Crew {
public:
    explicit Crew(unsigned workers) {
        // TODO
    }

    ~Crew() {
        // TODO
    }

    bool submit(std::function<void()> job) {
        // TODO
        return false;
    }

    void stop() {
        // TODO
    }
};
