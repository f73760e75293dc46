// expect: assertion in "a party leaves"
// When a leave ends the round, nobody returns true.
#pragma once

#include <condition_variable>
#include <mutex>

class Barrier {
public:
    explicit Barrier(int parties) : parties_(parties) {}

    bool arrive_and_wait() {
        std::unique_lock lock(mutex_);
        const unsigned my_round = round_;
        const bool is_last = ++waiting_ == parties_;
        end_round_if_complete();
        round_ended_.wait(lock, [&] { return round_ != my_round; });
        return is_last;
    }

    void leave() {
        const std::lock_guard lock(mutex_);
        --parties_;
        end_round_if_complete();
    }

private:
    void end_round_if_complete() {
        if (waiting_ < parties_) return;
        waiting_ = 0;
        ++round_;
        round_ended_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable round_ended_;
    int parties_;
    int waiting_ = 0;
    unsigned round_ = 0;
};
