// The owner of a kernel handle, from the Windows Implementation Libraries.
#pragma once

#include "../windows.h"

namespace wil {

class unique_handle {
public:
    unique_handle() = default;
    explicit unique_handle(HANDLE handle) : handle_(handle) {}
    unique_handle(unique_handle&& other) noexcept : handle_(other.release()) {}
    ~unique_handle() { reset(); }

    unique_handle& operator=(unique_handle&& other) noexcept {
        reset(other.release());
        return *this;
    }

    explicit operator bool() const { return is_valid(); }
    bool is_valid() const { return handle_ != nullptr && handle_ != INVALID_HANDLE_VALUE; }
    HANDLE get() const { return handle_; }
    HANDLE* addressof() { return &handle_; }

    HANDLE release() {
        HANDLE handle = handle_;
        handle_ = nullptr;
        return handle;
    }

    void reset(HANDLE handle = nullptr) {
        if (is_valid()) CloseHandle(handle_);
        handle_ = handle;
    }

private:
    HANDLE handle_ = nullptr;
};

}  // namespace wil
