// Stops your server while clients are still arriving.
//   lockstep explore main.cpp
#include <cassert>
#include <condition_variable>
#include <cstdio>
#include <mutex>

#include "server.hpp"

class ThreeClients final : public Host {
public:
    std::optional<int> accept() override {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closed_ || accepted < 3; });
        if (closed_) return std::nullopt;
        return ++accepted;
    }

    void close_listener() override {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

    void serve(int /*client*/) override {
        const std::lock_guard lock(mutex_);
        ++served;
        changed_.notify_all();
    }

    void report(int newly_served) override { reported += newly_served; }

    void wait_until_one_is_served() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return served > 0; });
    }

    int accepted = 0;
    int served = 0;
    int reported = 0;

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool closed_ = false;
};

int main() {
    ThreeClients host;
    {
        const Server server(host, {2, 2, std::chrono::milliseconds(100)});
        host.wait_until_one_is_served();
    }
    assert(host.served == host.accepted && host.reported == host.served);
    std::printf("accepted, served and reported: %d\n", host.served);
}
