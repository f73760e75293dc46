// expect: assertion in "one job waits for another"
// Under a deep backlog a worker takes two jobs, and the second is stuck behind the first.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <queue>
#include <thread>
#include <utility>
#include <vector>

class Crew {
public:
    explicit Crew(unsigned workers) : deep_(std::size_t{4} * workers) {
        try {
            threads_.reserve(workers);
            while (workers--) threads_.emplace_back(&Crew::run, this);
        } catch (...) {
            stop();
            throw;
        }
    }

    ~Crew() { stop(); }

    bool submit(std::function<void()> job) {
        std::lock_guard lock(mutex_);
        if (stopping_) return false;
        backlog_.push(std::move(job));
        work_.notify_one();
        return true;
    }

    void stop() {
        {
            std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        work_.notify_all();
        for (auto& t : threads_)
            if (t.joinable()) t.join();
    }

private:
    void run() {
        for (;;) {
            std::function<void()> hand[2];
            std::unique_lock lock(mutex_);
            work_.wait(lock, [this] { return stopping_ || !backlog_.empty(); });
            if (backlog_.empty()) return;
            const int n = backlog_.size() > deep_ ? 2 : 1;
            for (int i = 0; i < n; ++i, backlog_.pop()) hand[i] = std::move(backlog_.front());
            lock.unlock();
            for (int i = 0; i < n; ++i) hand[i]();
        }
    }

    const std::size_t deep_;
    std::mutex mutex_;
    std::condition_variable work_;
    std::queue<std::function<void()>> backlog_;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};
