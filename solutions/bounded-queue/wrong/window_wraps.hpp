// expect: deadlock in "push blocks while the queue is full"
// With a capacity of SIZE_MAX the end of the window wraps round, and an empty queue seems full.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

template <class T>
class BoundedQueue {
public:
    explicit BoundedQueue(std::size_t capacity) : capacity_(capacity) {}

    bool push(T value) {
        std::unique_lock lock(mutex_);
        while (open_ && write_ >= window_end()) moved_.wait(lock);
        if (!open_) return false;
        window_.emplace(write_++, std::move(value));
        moved_.notify_all();
        return true;
    }

    std::optional<T> pop() {
        std::unique_lock lock(mutex_);
        while (open_ && read_ == write_) moved_.wait(lock);
        if (read_ == write_) return std::nullopt;
        auto node = window_.extract(read_++);
        moved_.notify_all();
        return std::optional<T>(std::move(node.mapped()));
    }

    void close() {
        std::lock_guard lock(mutex_);
        open_ = false;
        moved_.notify_all();
    }

private:
    std::size_t window_end() const { return read_ + capacity_; }

    const std::size_t capacity_;
    std::size_t read_ = 0, write_ = 0;
    bool open_ = true;
    std::map<std::size_t, T> window_;
    std::mutex mutex_;
    std::condition_variable moved_;
};
