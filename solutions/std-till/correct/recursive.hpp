// The original's shape, on a mutex that allows it.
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

    void pay_in(int amount) { adjust(amount); }

    bool pay_out(int amount) {
        const std::lock_guard lock(mutex_);
        const bool is_covered = cash() >= amount;
        if (is_covered) adjust(-amount);
        return is_covered;
    }

    bool recount(std::chrono::milliseconds timeout, const std::function<int(int)>& count) {
        if (!mutex_.try_lock_for(timeout)) return false;
        const std::lock_guard lock(mutex_, std::adopt_lock);
        adjust(count(cash()) - cash());
        return true;
    }

private:
    void adjust(int change) {
        const std::lock_guard lock(mutex_);
        cash_ += change;
    }

    mutable std::recursive_timed_mutex mutex_;
    int cash_;
};
