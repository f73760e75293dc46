// StopFlag as plain functions, for checks.cpp.
#pragma once

#include <cstddef>

struct Flag;

extern "C" {
Flag* flag_create();
void flag_request(Flag* flag, const char* reason, std::size_t length);
bool flag_requested(const Flag* flag);
bool flag_reason_is(const Flag* flag, const char* reason, std::size_t length);
void flag_destroy(Flag* flag);
bool includes_windows_h();
}
