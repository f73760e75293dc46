// The threads start before the constructor has stored its pointer, and end after it is cleared.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <queue>
#include <thread>
#include <utility>

#include "host.hpp"

/// A thread that is told to leave, and joined, when this goes.
class Task {
public:
    Task(std::function<void()> body, std::function<void()> tell)
        : tell_(std::move(tell)), thread_(std::move(body)) {}
    ~Task() {
        tell_();
        thread_.join();
    }

private:
    std::function<void()> tell_;
    std::thread thread_;
};

class Slots {
public:
    explicit Slots(int count) : free_(count) {}

    bool take() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closed_ || free_ > 0; });
        --free_;
        return !closed_;
    }

    void give() {
        const std::lock_guard lock(mutex_);
        ++free_;
        changed_.notify_one();
    }

    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_one();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    int free_;
    bool closed_ = false;
};

class Pool {
public:
    Pool(int threads, std::function<void(int)> serve) : serve_(std::move(serve)) {
        for (int i = 0; i < threads; ++i)
            threads_.emplace_back([this] { work(); }, [this] { close(); });
    }

    void submit(int client) {
        {
            const std::lock_guard lock(mutex_);
            clients_.push(client);
        }
        changed_.notify_one();
    }

private:
    std::optional<int> take() {
        std::unique_lock lock(mutex_);
        while (clients_.empty() && !closed_) changed_.wait(lock);
        if (clients_.empty()) return std::nullopt;
        const int client = clients_.front();
        clients_.pop();
        return client;
    }

    void work() {
        while (const std::optional<int> client = take()) serve_(*client);
    }

    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

    std::function<void(int)> serve_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::queue<int> clients_;
    bool closed_ = false;
    std::list<Task> threads_;
};

class Engine {
public:
    Engine(Host& host, Settings settings)
        : host_(host),
          slots_(settings.limit),
          reporter_([this, settings] { report_every(settings.period); },
                    [this] { stop_.set_value(); }),
          pool_(settings.workers, [this](int client) { serve(client); }),
          acceptor_([this] { accept_clients(); }, [this] { shut_the_door(); }) {}

    [[nodiscard]] int served() const { return served_; }

private:
    void accept_clients() {
        while (slots_.take()) {
            const std::optional<int> client = host_.accept();
            if (!client) return;
            pool_.submit(*client);
        }
    }

    void shut_the_door() {
        host_.close_listener();
        slots_.close();
    }

    void serve(int client) {
        host_.serve(client);
        ++served_;
        slots_.give();
    }

    // It is stopped after the pool, so its last round sees every client.
    void report_every(std::chrono::milliseconds period) {
        auto due = std::chrono::steady_clock::now();
        int reported = 0;
        for (bool is_last = false; !is_last;) {
            due += period;
            is_last = stopped_.wait_until(due) == std::future_status::ready;
            const int total = served_;
            host_.report(total - std::exchange(reported, total));
        }
    }

    Host& host_;
    std::atomic<int> served_{0};
    std::promise<void> stop_;
    std::future<void> stopped_ = stop_.get_future();
    Slots slots_;
    Task reporter_;
    Pool pool_;
    Task acceptor_;
};

class Server {
public:
    Server(Host& host, Settings settings) { engine_ = std::make_unique<Engine>(host, settings); }
    ~Server() { engine_.reset(); }

    [[nodiscard]] int served() const { return engine_->served(); }

private:
    std::unique_ptr<Engine> engine_;
};
