// expect: assertion in "a recount has the till to itself"
// The lock is let go for the slow part, so a payment made meanwhile is overwritten.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>

class Till {
public:
    explicit Till(int opening) : cash_(opening) {}

    int cash() const {
        const std::lock_guard lock(mutex_);
        return cash_;
    }

    void pay_in(int amount) {
        const std::lock_guard lock(mutex_);
        cash_ += amount;
    }

    bool pay_out(int amount) {
        const std::lock_guard lock(mutex_);
        if (cash_ < amount) return false;
        cash_ -= amount;
        return true;
    }

    bool recount(std::chrono::milliseconds timeout, const std::function<int(int)>& count) {
        std::unique_lock lock(mutex_, timeout);
        if (!lock.owns_lock()) return false;
        const int before = cash_;
        lock.unlock();
        const int counted = count(before);
        lock.lock();
        cash_ = counted;
        return true;
    }

private:
    mutable std::timed_mutex mutex_;
    int cash_;
};
