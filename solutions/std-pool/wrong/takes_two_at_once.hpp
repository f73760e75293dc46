// expect: assertion in "two threads run two jobs at once"
// Under a deep backlog a worker takes two jobs, and the second is stuck behind the first.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

class TaskPool {
public:
    TaskPool(unsigned threads, std::size_t capacity) : capacity_(capacity) {
        for (unsigned i = 0; i < threads; ++i) workers_.emplace_back([this] { work(); });
    }

    ~TaskPool() {
        {
            const std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        has_work_.notify_all();
        for (std::thread& worker : workers_) worker.join();
    }

    std::future<int> submit(std::function<int()> job) {
        std::packaged_task<int()> task(std::move(job));  // stores a result or an exception
        std::future<int> result = task.get_future();
        std::unique_lock lock(mutex_);
        has_room_.wait(lock, [this] { return queue_.size() < capacity_; });
        queue_.push_back(std::move(task));
        ++unfinished_;
        has_work_.notify_one();
        return result;
    }

    void wait_idle() {
        std::unique_lock lock(mutex_);
        is_idle_.wait(lock, [this] { return unfinished_ == 0; });
    }

private:
    void work() {
        std::unique_lock lock(mutex_);
        for (;;) {
            has_work_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
            if (queue_.empty()) return;  // stopping, and drained
            std::packaged_task<int()> task = std::move(queue_.front());
            queue_.pop_front();
            std::packaged_task<int()> second;
            if (queue_.size() > 10) {
                second = std::move(queue_.front());
                queue_.pop_front();
            }
            has_room_.notify_all();

            lock.unlock();
            task();
            const bool two = second.valid();
            if (two) second();
            task = {};  // what the job captured is destroyed outside the lock too
            lock.lock();
            unfinished_ -= two ? 2 : 1;
            if (unfinished_ == 0) is_idle_.notify_all();
        }
    }

    const std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable has_work_;
    std::condition_variable has_room_;
    std::condition_variable is_idle_;
    std::deque<std::packaged_task<int()>> queue_;
    std::size_t unfinished_ = 0;  // queued or running
    bool stopping_ = false;
    std::vector<std::thread> workers_;
};
