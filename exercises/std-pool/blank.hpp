#pragma once

#include <cstddef>
#include <functional>
#include <future>

class TaskPool {
public:
    TaskPool(unsigned threads, std::size_t capacity) {
        // TODO
    }

    ~TaskPool() {
        // TODO
    }

    std::future<int> submit(std::function<int()> job) {
        // TODO
        return {};
    }

    void wait_idle() {
        // TODO
    }
};
