#pragma once

#include <functional>

class Publisher {
public:
    using Listener = std::function<void(int)>;

    int subscribe(Listener listener) {
        // TODO
        return 0;
    }

    void unsubscribe(int id) {
        // TODO
    }

    void publish(int value) {
        // TODO
    }
};
