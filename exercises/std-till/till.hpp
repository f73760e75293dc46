#pragma once

#include <windows.h>

#include <chrono>
#include <functional>

class Till {
public:
    explicit Till(int opening) : cash_(opening) {}
    Till(const Till&) = delete;
    Till& operator=(const Till&) = delete;
    ~Till() { CloseHandle(mutex_); }

    int cash() const {
        WaitForSingleObject(mutex_, INFINITE);
        const int now = cash_;
        ReleaseMutex(mutex_);
        return now;
    }

    void pay_in(int amount) { adjust(amount); }

    bool pay_out(int amount) {
        WaitForSingleObject(mutex_, INFINITE);
        const bool is_covered = cash() >= amount;
        if (is_covered) adjust(-amount);
        ReleaseMutex(mutex_);
        return is_covered;
    }

    bool recount(std::chrono::milliseconds timeout, const std::function<int(int)>& count) {
        const auto timeout_ms = static_cast<DWORD>(timeout.count());
        if (WaitForSingleObject(mutex_, timeout_ms) == WAIT_TIMEOUT) return false;
        try {
            adjust(count(cash()) - cash());
        } catch (...) {
            ReleaseMutex(mutex_);
            throw;
        }
        ReleaseMutex(mutex_);
        return true;
    }

private:
    void adjust(int change) {
        WaitForSingleObject(mutex_, INFINITE);
        cash_ += change;
        ReleaseMutex(mutex_);
    }

    HANDLE mutex_ = CreateMutex(nullptr, FALSE, nullptr);
    int cash_;
};
