#pragma once

#include <chrono>
#include <functional>

class Till {
public:
    explicit Till(int opening) {
        // TODO
    }

    int cash() const {
        // TODO
        return 0;
    }

    void pay_in(int amount) {
        // TODO
    }

    bool pay_out(int amount) {
        // TODO
        return false;
    }

    bool recount(std::chrono::milliseconds timeout, const std::function<int(int)>& count) {
        // TODO
        return false;
    }
};
