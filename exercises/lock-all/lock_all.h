#pragma once

#include <windows.h>

#ifdef __cplusplus
extern "C" {
#endif

void lock_all(SRWLOCK* const locks[], size_t count);
void unlock_all(SRWLOCK* const locks[], size_t count);

#ifdef __cplusplus
}
#endif
