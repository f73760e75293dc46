#pragma once

#include <cstddef>
#include <optional>

template <class T>
class BoundedQueue {
public:
    explicit BoundedQueue(std::size_t capacity) {
        // TODO
    }

    bool push(T value) {
        // TODO
        return false;
    }

    std::optional<T> pop() {
        // TODO
        return std::nullopt;
    }

    void close() {
        // TODO
    }
};
