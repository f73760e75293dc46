// expect: deadlock in "a full queue blocks its submitters"
// Room is announced only when the queue was full, so a second blocked submitter is stranded.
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
        std::unique_lock lock(mutex_);
        has_room_.wait(lock, [this] { return queue_.size() < capacity_; });
        ++unfinished_;
        queue_.push_back({std::move(job), std::promise<int>()});
        has_work_.notify_one();
        return queue_.back().result.get_future();
    }

    void wait_idle() {
        std::unique_lock lock(mutex_);
        idle_.wait(lock, [this] { return unfinished_ == 0; });
    }

private:
    struct Task {
        std::function<int()> job;
        std::promise<int> result;
    };

    void work() {
        for (;;) {
            std::unique_lock lock(mutex_);
            has_work_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
            if (queue_.empty()) return;
            Task task = std::move(queue_.front());
            queue_.pop_front();
            if (queue_.size() + 1 == capacity_) has_room_.notify_one();
            lock.unlock();
            try {
                task.result.set_value(task.job());
            } catch (...) {
                task.result.set_exception(std::current_exception());
            }
            lock.lock();
            if (--unfinished_ == 0) idle_.notify_all();
        }
    }

    const std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable has_work_, has_room_, idle_;
    std::size_t unfinished_ = 0;
    std::deque<Task> queue_;
    bool stopping_ = false;
    std::vector<std::thread> workers_;
};
