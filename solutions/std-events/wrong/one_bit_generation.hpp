// expect: deadlock in "set then reset still releases the waiters"
// The generation is one bit, so a second pulse hides the first.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

class ManualResetEvent {
public:
    void set() {
        std::lock_guard g(m_);
        if (set_) return;
        set_ = true;
        generation_ = !generation_;
        cv_.notify_all();
    }
    void reset() {
        std::lock_guard g(m_);
        set_ = false;
    }
    void wait() {
        std::unique_lock g(m_);
        const auto mine = generation_;
        cv_.wait(g, [&] { return set_ || generation_ != mine; });
    }
    bool try_wait() {
        std::lock_guard g(m_);
        return set_;
    }

private:
    std::mutex m_;
    std::condition_variable cv_;
    bool set_ = false;
    bool generation_ = false;
};

class AutoResetEvent {
public:
    void set() {
        std::lock_guard g(m_);
        if (served_ == issued_) {
            set_ = true;
        } else {
            ++served_;
            cv_.notify_all();
        }
    }
    void reset() {
        std::lock_guard g(m_);
        set_ = false;
    }
    void wait() {
        std::unique_lock g(m_);
        if (set_) {
            set_ = false;
            return;
        }
        const auto ticket = issued_++;
        cv_.wait(g, [&] { return served_ > ticket; });
    }
    bool try_wait() {
        std::lock_guard g(m_);
        const bool was = set_;
        set_ = false;
        return was;
    }

private:
    std::mutex m_;
    std::condition_variable cv_;
    bool set_ = false;
    unsigned long long issued_ = 0, served_ = 0;
};
