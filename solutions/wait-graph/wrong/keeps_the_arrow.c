// expect: assertion in "a wait that is over leaves no arrow"
// A thread that has its lock is still on record as wanting it.
#include "lock_table.h"

#include <stdlib.h>

typedef struct entry {
    DWORD holder;
    struct entry* holder_wants;
} entry;

struct lock_table {
    CRITICAL_SECTION guard;
    CONDITION_VARIABLE changed;
    unsigned count;
    entry* locks;
};

static void mark_held_locks(lock_table* table, DWORD thread, entry* wanted) {
    for (unsigned i = 0; i < table->count; ++i) {
        if (table->locks[i].holder == thread) table->locks[i].holder_wants = wanted;
    }
}

static BOOL leads_to(const entry* lock, DWORD thread) {
    while (lock != NULL && lock->holder != thread) lock = lock->holder_wants;
    return lock != NULL;
}

lock_table* lt_create(unsigned locks) {
    lock_table* table = calloc(1, sizeof *table);
    if (table == NULL) return NULL;
    table->locks = calloc(locks, sizeof(entry));
    if (table->locks == NULL) {
        free(table);
        return NULL;
    }
    table->count = locks;
    InitializeCriticalSection(&table->guard);
    return table;
}

BOOL lt_acquire(lock_table* table, unsigned lock) {
    const DWORD me = GetCurrentThreadId();
    entry* wanted = &table->locks[lock];
    EnterCriticalSection(&table->guard);
    while (wanted->holder != 0 && !leads_to(wanted, me)) {
        mark_held_locks(table, me, wanted);
        SleepConditionVariableCS(&table->changed, &table->guard, INFINITE);
    }
    const BOOL is_free = wanted->holder == 0;
    if (is_free) wanted->holder = me;
    LeaveCriticalSection(&table->guard);
    return is_free;
}

void lt_release(lock_table* table, unsigned lock) {
    EnterCriticalSection(&table->guard);
    table->locks[lock].holder = 0;
    LeaveCriticalSection(&table->guard);
    WakeAllConditionVariable(&table->changed);
}

void lt_destroy(lock_table* table) {
    DeleteCriticalSection(&table->guard);
    free(table->locks);
    free(table);
}
