// C++17 has no I/O that can be waited for, so this stands in for a non-blocking pipe and `poll`.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string>

// part: pipe
class Pipe {
public:
    void send(const std::string& text) {
        const std::lock_guard lock(mutex_);
        bytes_ += text;
        changed_.notify_all();
    }

    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

    void wait_until_ready() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return is_ready(); });
    }

    bool is_ready_within(std::chrono::milliseconds timeout) {
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, timeout, [this] { return is_ready(); });
    }

    /// Never blocks. From a pipe that is ready, no bytes means the end.
    std::size_t read(char* buffer, std::size_t size) {
        const std::lock_guard lock(mutex_);
        const std::size_t count = bytes_.copy(buffer, size);
        bytes_.erase(0, count);
        return count;
    }

private:
    [[nodiscard]] bool is_ready() const { return closed_ || !bytes_.empty(); }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::string bytes_;
    bool closed_ = false;
};
