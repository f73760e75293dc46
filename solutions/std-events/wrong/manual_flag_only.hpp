// expect: deadlock in "set then reset still releases the waiters"
// A waiter that is slow to look finds the flag clear again.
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
        changed_.wait(lock, [&] { return is_set_; });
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
        released_.notify_all();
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
