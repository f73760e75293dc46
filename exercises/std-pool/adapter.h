// TaskPool as plain functions, for checks.cpp.
#pragma once

#include <cstddef>

struct Pool;
struct Ticket;

/// How a future ended.
enum class Ending { value, job_threw, other_exception };

extern "C" {
Pool* pool_create(unsigned threads, std::size_t capacity);
/// If `job` returns a negative number, the submitted function throws it.
Ticket* pool_submit(Pool* pool, int (*job)(void*), void* context);
void pool_wait_idle(Pool* pool);
void pool_destroy(Pool* pool);
/// Waits for the future and frees it. `number` is what the job returned or threw.
Ending ticket_redeem(Ticket* ticket, int* number);
}
