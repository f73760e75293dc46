// No mutex is held while `count` runs. A flag keeps the other calls out, on a condition variable.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

class Till {
public:
    explicit Till(int opening) : cash_(opening) {}

    int cash() const {
        const std::unique_lock lock = lock_when_free();
        return cash_;
    }

    void pay_in(int amount) {
        const std::unique_lock lock = lock_when_free();
        cash_ += amount;
    }

    bool pay_out(int amount) {
        const std::unique_lock lock = lock_when_free();
        if (cash_ < amount) return false;
        cash_ -= amount;
        return true;
    }

    bool recount(std::chrono::milliseconds timeout, const std::function<int(int)>& count) {
        std::unique_lock lock(mutex_);
        if (!is_free_.wait_for(lock, timeout, [this] { return !is_counting_; })) return false;
        is_counting_ = true;
        lock.unlock();
        try {
            cash_ = count(cash_);
        } catch (...) {
            end_count();
            throw;
        }
        end_count();
        return true;
    }

private:
    std::unique_lock<std::mutex> lock_when_free() const {
        std::unique_lock lock(mutex_);
        is_free_.wait(lock, [this] { return !is_counting_; });
        return lock;
    }

    void end_count() {
        const std::lock_guard lock(mutex_);
        is_counting_ = false;
        is_free_.notify_all();
    }

    mutable std::mutex mutex_;
    mutable std::condition_variable is_free_;
    bool is_counting_ = false;
    int cash_;
};
