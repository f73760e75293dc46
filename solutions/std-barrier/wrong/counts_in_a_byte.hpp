// expect: deadlock in "a round lets every party go, and chooses one"
// The count of arrivals wraps before it reaches 256.
#pragma once

#include <condition_variable>
#include <mutex>
#include <utility>

class Barrier {
public:
    explicit Barrier(int parties) : parties_(parties) {}

    bool arrive_and_wait() {
        std::unique_lock lock(mutex_);
        const unsigned my_round = round_;
        ++waiting_;
        end_round_if_complete();
        round_ended_.wait(lock, [&] { return round_ != my_round; });
        return std::exchange(owes_true_, false);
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
        owes_true_ = true;
        round_ended_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable round_ended_;
    int parties_;
    unsigned char waiting_ = 0;
    unsigned round_ = 0;
    bool owes_true_ = false;  // to the first of the last round's calls that gets past the wait
};
