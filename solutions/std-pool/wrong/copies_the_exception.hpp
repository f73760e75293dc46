// expect: assertion in "a job throws"
// Copying a caught std::exception keeps only its base.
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
        changed_.notify_all();
        for (std::thread& worker : workers_) worker.join();
    }

    std::future<int> submit(std::function<int()> job) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return queue_.size() < capacity_; });
        queue_.push_back({std::move(job), std::promise<int>()});
        changed_.notify_all();
        return queue_.back().result.get_future();
    }

    void wait_idle() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return queue_.empty() && running_ == 0; });
    }

private:
    struct Task {
        std::function<int()> job;
        std::promise<int> result;
    };

    void work() {
        for (;;) {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
            if (queue_.empty()) return;
            Task task = std::move(queue_.front());
            queue_.pop_front();
            ++running_;
            changed_.notify_all();
            lock.unlock();
            try {
                task.result.set_value(task.job());
            } catch (const std::exception& e) {
                task.result.set_exception(std::make_exception_ptr(e));
            } catch (...) {
                task.result.set_exception(std::current_exception());
            }
            lock.lock();
            --running_;
            changed_.notify_all();
        }
    }

    const std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable changed_;
    int running_ = 0;
    std::deque<Task> queue_;
    bool stopping_ = false;
    std::vector<std::thread> workers_;
};
