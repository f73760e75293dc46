#include "adapter.h"

#include <exception>
#include <future>
#include <memory>

#include "task_pool.hpp"

struct Pool {
    TaskPool tasks;
};

struct Ticket {
    std::future<int> result;
};

namespace {
// Not derived from std::exception: a pool has to pass on whatever is thrown.
struct JobFailure {
    int number;
};

// Derived from it, and so lost by a pool that copies what it catches.
struct StandardFailure : std::exception, JobFailure {
    explicit StandardFailure(int its_number) : JobFailure{its_number} {}
};
}  // namespace

Pool* pool_create(unsigned threads, std::size_t capacity) {
    return new Pool{TaskPool(threads, capacity)};
}

Ticket* pool_submit(Pool* pool, int (*job)(void*), void* context) {
    return new Ticket{pool->tasks.submit([job, context] {
        const int number = job(context);
        if (number < 0 && number % 2 == 0) throw StandardFailure(number);
        if (number < 0) throw JobFailure{number};
        return number;
    })};
}

void pool_wait_idle(Pool* pool) {
    pool->tasks.wait_idle();
}

void pool_destroy(Pool* pool) {
    delete pool;
}

Ending ticket_redeem(Ticket* ticket, int* number) {
    const std::unique_ptr<Ticket> owner(ticket);
    try {
        *number = ticket->result.get();
        return Ending::value;
    } catch (const JobFailure& failure) {
        *number = failure.number;
        return Ending::job_threw;
    } catch (...) {
        return Ending::other_exception;
    }
}
