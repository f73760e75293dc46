// Two phases: a round fills, and then empties. A thread that comes back early waits at the door.
#pragma once

#include <condition_variable>
#include <mutex>

class Barrier {
public:
    explicit Barrier(int parties) : parties_(parties) {}

    bool arrive_and_wait() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return !is_emptying_; });
        ++inside_;
        open_if_full();
        changed_.wait(lock, [this] { return is_emptying_; });
        if (--inside_ > 0) return false;
        is_emptying_ = false;
        changed_.notify_all();
        return true;
    }

    void leave() {
        const std::lock_guard lock(mutex_);
        --parties_;
        if (!is_emptying_) open_if_full();
    }

private:
    void open_if_full() {
        if (inside_ < parties_) return;
        is_emptying_ = true;
        changed_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    int parties_;
    int inside_ = 0;
    bool is_emptying_ = false;
};
