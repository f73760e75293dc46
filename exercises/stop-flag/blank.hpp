#pragma once

#include <string>

class StopFlag {
public:
    void request(std::string reason) {
        // TODO
    }

    bool requested() const {
        // TODO
        return false;
    }

    std::string reason() const {
        // TODO
        return {};
    }
};
