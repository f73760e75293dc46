// expect: assertion in "listeners hear what is published"
// The snapshot is an array of 16, so a seventeenth listener is never called.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

class Publisher {
public:
    using Listener = std::function<void(int)>;

    int subscribe(Listener listener) {
        const std::lock_guard guard(lock_);
        listeners_.emplace(next_id_, std::move(listener));
        return next_id_++;
    }

    void unsubscribe(int id) {
        const std::lock_guard guard(lock_);
        listeners_.erase(id);
    }

    void publish(int value) {
        std::array<Listener, 16> snapshot;
        std::size_t count = 0;
        {
            const std::lock_guard guard(lock_);
            for (const auto& entry : listeners_) {
                if (count < snapshot.size()) snapshot[count++] = entry.second;
            }
        }
        for (std::size_t i = 0; i < count; ++i) snapshot[i](value);
    }

private:
    std::mutex lock_;
    std::map<int, Listener> listeners_;
    int next_id_ = 1;
};
