// expect: assertion in "messages arrive in standard C++"
// The constructor forgets reload_.
#pragma once

#include <condition_variable>
#include <mutex>
#include <queue>

#include "message.hpp"

class Mailbox {
public:
    Mailbox() : stop_(false) {}
    void post(int job) {
        std::lock_guard g(m_);
        jobs_.push(job);
        cv_.notify_one();
    }
    void request_reload() {
        std::lock_guard g(m_);
        reload_ = true;
        cv_.notify_one();
    }
    void request_stop() {
        std::lock_guard g(m_);
        stop_ = true;
        cv_.notify_all();
    }
    Message next() {
        std::unique_lock g(m_);
        cv_.wait(g, [&] { return stop_ || reload_ || !jobs_.empty(); });
        if (stop_) return {Kind::stop, 0};
        if (reload_) {
            reload_ = false;
            return {Kind::reload, 0};
        }
        const int job = jobs_.front();
        jobs_.pop();
        return {Kind::job, job};
    }

private:
    std::mutex m_;
    std::condition_variable cv_;
    std::queue<int> jobs_;
    bool stop_;
    bool reload_;
};
