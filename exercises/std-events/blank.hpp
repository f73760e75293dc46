#pragma once

class ManualResetEvent {
public:
    void set() {
        // TODO
    }

    void reset() {
        // TODO
    }

    void wait() {
        // TODO
    }

    bool try_wait() {
        // TODO
        return false;
    }
};

class AutoResetEvent {
public:
    void set() {
        // TODO
    }

    void reset() {
        // TODO
    }

    void wait() {
        // TODO
    }

    bool try_wait() {
        // TODO
        return false;
    }
};
