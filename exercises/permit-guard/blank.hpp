#pragma once

#include <windows.h>

class Permit {
public:
    Permit(HANDLE permits, DWORD timeout_ms) {
        // TODO
    }

    explicit operator bool() const {
        // TODO
        return false;
    }

    DWORD release() {
        // TODO
        return 0;
    }
};
