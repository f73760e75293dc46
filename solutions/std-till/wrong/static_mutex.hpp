// expect: assertion in "each till has a lock of its own"
// A static mutex can be locked in a const function, but every till then shares it.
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
        if (!lock.owns_lock()) return false;
        cash_ = count(cash_);
        return true;
    }

private:
    static inline std::timed_mutex mutex_;
    int cash_;
};
