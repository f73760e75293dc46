#include "named_limiter.h"

limiter_status limiter_open(const char* name, LONG limit, HANDLE* permits) {
    *permits = CreateSemaphoreA(NULL, limit, limit, name);
    if (*permits == NULL) *permits = CreateSemaphoreA(NULL, limit, limit, NULL);
    return *permits != NULL ? LIMITER_CREATED : LIMITER_FAILED;
}
