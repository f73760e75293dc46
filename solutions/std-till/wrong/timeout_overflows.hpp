// expect: assertion in "a recount waits for its timeout, and then gives up"
// The timeout in microseconds does not fit 32 bits.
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
        const auto micro = static_cast<unsigned>(timeout.count()) * 1000U;
        const std::unique_lock lock(mutex_, std::chrono::microseconds(micro));
        if (!lock.owns_lock()) return false;
        cash_ = count(cash_);
        return true;
    }

private:
    mutable std::timed_mutex mutex_;
    int cash_;
};
