// Each caller leaves a promise and waits for its future. The end of a round keeps them all.
#pragma once

#include <cstddef>
#include <future>
#include <mutex>
#include <vector>

class Barrier {
public:
    explicit Barrier(int parties) : parties_(parties) {}

    bool arrive_and_wait() {
        std::unique_lock lock(mutex_);
        std::future<bool> is_chosen = waiters_.emplace_back().get_future();
        end_round_if_complete();
        lock.unlock();
        return is_chosen.get();
    }

    void leave() {
        const std::lock_guard lock(mutex_);
        --parties_;
        end_round_if_complete();
    }

private:
    void end_round_if_complete() {
        if (waiters_.size() < parties_) return;
        for (std::size_t i = 0; i < waiters_.size(); ++i) waiters_[i].set_value(i == 0);
        waiters_.clear();
    }

    std::mutex mutex_;
    std::size_t parties_;
    std::vector<std::promise<bool>> waiters_;
};
