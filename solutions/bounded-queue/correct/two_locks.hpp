// Producers and consumers have a lock each, and meet only in the count. The ring has a spare slot.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

template <class T>
class BoundedQueue {
public:
    explicit BoundedQueue(std::size_t capacity) : capacity_(capacity), slots_(capacity + 1) {}

    bool push(T value) {
        std::unique_lock lock(putting_);
        not_full_.wait(lock, [this] { return closed_ || count_ < capacity_; });
        if (closed_) return false;
        slots_[tail_].emplace(std::move(value));
        tail_ = (tail_ + 1) % slots_.size();
        ++count_;
        lock.unlock();
        wake_one(taking_, not_empty_);
        return true;
    }

    std::optional<T> pop() {
        std::unique_lock lock(taking_);
        not_empty_.wait(lock, [this] { return closed_ || count_ > 0; });
        if (count_ == 0) return std::nullopt;
        std::optional<T> value(std::move(slots_[head_]));
        slots_[head_].reset();
        head_ = (head_ + 1) % slots_.size();
        --count_;
        lock.unlock();
        wake_one(putting_, not_full_);
        return value;
    }

    void close() {
        const std::lock_guard producers(putting_);
        const std::lock_guard consumers(taking_);
        closed_ = true;
        not_full_.notify_all();
        not_empty_.notify_all();
    }

private:
    // Under the waiter's lock, so that the wake cannot fall between its look and its sleep.
    static void wake_one(std::mutex& mutex, std::condition_variable& condition) {
        const std::lock_guard lock(mutex);
        condition.notify_one();
    }

    const std::size_t capacity_;
    std::vector<std::optional<T>> slots_;
    std::atomic<std::size_t> count_{0};
    std::mutex putting_;  // guards tail_
    std::mutex taking_;   // guards head_
    std::condition_variable not_full_;
    std::condition_variable not_empty_;
    std::size_t head_ = 0;
    std::size_t tail_ = 0;
    bool closed_ = false;  // written under both locks
};
