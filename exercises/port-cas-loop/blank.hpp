#pragma once

#include <cstdint>

class Quota {
public:
    explicit Quota(std::int32_t units) {
        // TODO
    }

    bool try_take(std::int32_t amount) {
        // TODO
        return false;
    }

    std::int32_t give_back(std::int32_t amount) {
        // TODO
        return 0;
    }

    std::int32_t left() const {
        // TODO
        return 0;
    }
};
