// expect: data-race in "a recount waits for its timeout, and then gives up"
// A guard with a timeout may come back without the lock.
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
        const std::unique_lock lock(mutex_, timeout);
        cash_ = count(cash_);
        return true;
    }

private:
    mutable std::timed_mutex mutex_;
    int cash_;
};
