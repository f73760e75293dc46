#pragma once

class Barrier {
public:
    explicit Barrier(int parties) {
        (void)parties;  // TODO
    }

    bool arrive_and_wait() {
        return false;  // TODO
    }

    void leave() {
        // TODO
    }
};
