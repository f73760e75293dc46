#include "adapter.h"

#include <string>

#include "stop_flag.hpp"

struct Flag {
    StopFlag stop;
};

Flag* flag_create() {
    return new Flag;
}

void flag_request(Flag* flag, const char* reason, std::size_t length) {
    flag->stop.request(std::string(reason, length));
}

bool flag_requested(const Flag* flag) {
    return flag->stop.requested();
}

bool flag_reason_is(const Flag* flag, const char* reason, std::size_t length) {
    return flag->stop.reason() == std::string(reason, length);
}

void flag_destroy(Flag* flag) {
    delete flag;
}

bool includes_windows_h() {
#ifdef WINAPI
    return true;
#else
    return false;
#endif
}
