// expect: use-after-free in "a wait that is over leaves no arrow"
// Waiters do not leave in the order opposite to their coming.
#include "lock_table.h"

#include <stdlib.h>

// It lives on its thread's stack, so any number of threads can wait and nothing is allocated.
typedef struct waiter {
    DWORD thread;
    unsigned wanted;
    struct waiter* next;
} waiter;

typedef struct {
    DWORD holder;  // 0 when free
    CONDITION_VARIABLE freed;
} entry;

struct lock_table {
    SRWLOCK guard;  // of everything below
    waiter* waiters;
    entry locks[];
};

static const waiter* find_waiter(const lock_table* table, DWORD thread) {
    const waiter* found = table->waiters;
    while (found != NULL && found->thread != thread) found = found->next;
    return found;
}

// The walk ends, because no cycle is ever let into the graph.
static BOOL leads_to(const lock_table* table, unsigned lock, DWORD thread) {
    while (table->locks[lock].holder != thread) {
        const waiter* blocked = find_waiter(table, table->locks[lock].holder);
        if (blocked == NULL) return FALSE;
        lock = blocked->wanted;
    }
    return TRUE;
}

static void wait_until_free(lock_table* table, unsigned lock, DWORD thread) {
    waiter self = {thread, lock, table->waiters};
    table->waiters = &self;
    entry* wanted = &table->locks[lock];
    while (wanted->holder != 0) {
        SleepConditionVariableSRW(&wanted->freed, &table->guard, INFINITE, 0);
    }
    table->waiters = self.next;
}

lock_table* lt_create(unsigned locks) {
    lock_table* table = malloc(sizeof *table + locks * sizeof(entry));
    if (table == NULL) return NULL;
    InitializeSRWLock(&table->guard);
    table->waiters = NULL;
    for (unsigned i = 0; i < locks; ++i) table->locks[i] = (entry){0, CONDITION_VARIABLE_INIT};
    return table;
}

BOOL lt_acquire(lock_table* table, unsigned lock) {
    const DWORD me = GetCurrentThreadId();
    AcquireSRWLockExclusive(&table->guard);
    const BOOL is_safe = !leads_to(table, lock, me);
    if (is_safe) {
        wait_until_free(table, lock, me);
        table->locks[lock].holder = me;
    }
    ReleaseSRWLockExclusive(&table->guard);
    return is_safe;
}

void lt_release(lock_table* table, unsigned lock) {
    AcquireSRWLockExclusive(&table->guard);
    table->locks[lock].holder = 0;
    WakeConditionVariable(&table->locks[lock].freed);
    ReleaseSRWLockExclusive(&table->guard);
}

void lt_destroy(lock_table* table) {
    free(table);
}
