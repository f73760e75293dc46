// expect: data-race in "the host may be slow, and may call back"
// served reads the count while a worker may be changing it.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "host.hpp"

class Server {
public:
    Server(Host& host, Settings settings) : host_(host), settings_(settings) {
        try {
            for (int i = 0; i < settings.workers; ++i) workers_.emplace_back([this] { work(); });
            reporter_ = std::thread([this] { report_often(); });
            acceptor_ = std::thread([this] { accept_clients(); });
        } catch (...) {
            stop();  // ~Server will not run, and ~thread would call std::terminate
            throw;
        }
    }

    ~Server() { stop(); }

    int served() { return served_; }

private:
    void accept_clients() {
        while (wait_for_slot()) {
            const std::optional<int> client = host_.accept();
            if (!client) return;
            const std::lock_guard lock(mutex_);
            waiting_.push_back(*client);
            ++unfinished_;
            has_work_.notify_one();
        }
    }

    // Only the acceptor takes slots, so one that is free stays free.
    bool wait_for_slot() {
        std::unique_lock lock(mutex_);
        has_slot_.wait(lock, [this] { return stopping_ || unfinished_ < settings_.limit; });
        return !stopping_;
    }

    void work() {
        std::unique_lock lock(mutex_);
        for (;;) {
            has_work_.wait(lock, [this] { return no_more_clients_ || !waiting_.empty(); });
            if (waiting_.empty()) return;
            const int client = waiting_.front();
            waiting_.pop_front();
            lock.unlock();
            host_.serve(client);
            lock.lock();
            ++served_;
            --unfinished_;
            has_slot_.notify_one();
        }
    }

    void report_often() {
        while (wait_a_period()) report();
    }

    bool wait_a_period() {
        std::unique_lock lock(mutex_);
        return !has_stopped_.wait_for(lock, settings_.period, [this] { return stopping_; });
    }

    void report() {
        std::unique_lock lock(mutex_);
        const int newly_served = served_ - std::exchange(reported_, served_);
        lock.unlock();
        host_.report(newly_served);
    }

    void stop() {
        raise(stopping_);
        host_.close_listener();
        if (acceptor_.joinable()) acceptor_.join();
        raise(no_more_clients_);
        for (std::thread& worker : workers_) worker.join();
        if (reporter_.joinable()) reporter_.join();
        report();
    }

    void raise(bool& flag) {
        const std::lock_guard lock(mutex_);
        flag = true;
        has_slot_.notify_all();
        has_work_.notify_all();
        has_stopped_.notify_all();
    }

    Host& host_;
    const Settings settings_;

    std::mutex mutex_;  // never held in a call to the host
    std::condition_variable has_slot_;
    std::condition_variable has_work_;
    std::condition_variable has_stopped_;
    std::deque<int> waiting_;
    int unfinished_ = 0;
    int served_ = 0;
    int reported_ = 0;
    bool stopping_ = false;
    bool no_more_clients_ = false;  // the acceptor has ended

    std::vector<std::thread> workers_;
    std::thread reporter_;
    std::thread acceptor_;
};
