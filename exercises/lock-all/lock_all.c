#include "lock_all.h"

void lock_all(SRWLOCK* const locks[], size_t count) {
    (void)locks;  // TODO
    (void)count;
}

void unlock_all(SRWLOCK* const locks[], size_t count) {
    (void)locks;  // TODO
    (void)count;
}
