// expect: assertion in "a move carries the permit"
// Assignment from an empty guard does nothing, so the target keeps its permit.
#pragma once

#include <windows.h>

#include <utility>

class Permit {
public:
    Permit(HANDLE permits, DWORD timeout_ms)
        : permits_(permits), held_(WaitForSingleObject(permits, timeout_ms) == WAIT_OBJECT_0) {}
    Permit(Permit&& o) noexcept : permits_(o.permits_), held_(std::exchange(o.held_, false)) {}
    Permit& operator=(Permit&& o) noexcept {
        if (this != &o && o.held_) {
            release();
            permits_ = o.permits_;
            held_ = std::exchange(o.held_, false);
        }
        return *this;
    }
    ~Permit() {
        const DWORD error = GetLastError();
        release();
        SetLastError(error);
    }

    explicit operator bool() const { return held_; }

    DWORD release() {
        if (!std::exchange(held_, false)) return 0;
        return ReleaseSemaphore(permits_, 1, nullptr) ? 0 : GetLastError();
    }

private:
    HANDLE permits_;
    bool held_;
};
