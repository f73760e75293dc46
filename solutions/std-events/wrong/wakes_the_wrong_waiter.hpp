// expect: deadlock in "an auto-reset event holds one bit"
// One waiter is marked, and notify_one may wake another.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>

class ManualResetEvent {
public:
    void set() {
        const std::lock_guard lock(mutex_);
        is_set_ = true;
        ++sets_;
        changed_.notify_all();
    }

    void reset() {
        const std::lock_guard lock(mutex_);
        is_set_ = false;
    }

    void wait() {
        std::unique_lock lock(mutex_);
        const std::uint64_t on_arrival = sets_;
        changed_.wait(lock, [&] { return is_set_ || sets_ != on_arrival; });
    }

    bool try_wait() {
        const std::lock_guard lock(mutex_);
        return is_set_;
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool is_set_ = false;
    std::uint64_t sets_ = 0;
};

class AutoResetEvent {
public:
    void set() {
        const std::lock_guard lock(mutex_);
        if (waiters_.empty()) {
            is_set_ = true;
            return;
        }
        *waiters_.front() = true;
        waiters_.pop_front();
        released_.notify_one();
    }

    void reset() { try_wait(); }

    void wait() {
        std::unique_lock lock(mutex_);
        if (consume_locked()) return;
        bool released = false;
        waiters_.push_back(&released);
        released_.wait(lock, [&] { return released; });
    }

    bool try_wait() {
        const std::lock_guard lock(mutex_);
        return consume_locked();
    }

private:
    bool consume_locked() {
        const bool was_set = is_set_;
        is_set_ = false;
        return was_set;
    }

    std::mutex mutex_;
    std::condition_variable released_;
    bool is_set_ = false;
    std::deque<bool*> waiters_;
};
